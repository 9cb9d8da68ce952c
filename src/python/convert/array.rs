//! Integer arrays, read in place through the buffer protocol, in any layout and byte order.

use pyo3::buffer::PyUntypedBuffer;
use pyo3::intern;
use pyo3::prelude::*;

pub(super) struct Array {
    buffer: PyUntypedBuffer,
    is_signed: bool,
    is_big_endian: bool,
}

impl Array {
    /// The object's buffer, if it holds plain integers in one dimension or more.
    pub fn open(object: &Bound<PyAny>) -> Option<Self> {
        let buffer = PyUntypedBuffer::get(object).ok()?;
        let (order, kind) = match *buffer.format().to_bytes() {
            [kind] => (b'@', kind),
            [order, kind] => (order, kind),
            _ => return None,
        };
        let is_big_endian = match order {
            b'>' | b'!' => true,
            b'<' => false,
            b'@' | b'=' => cfg!(target_endian = "big"),
            _ => return None,
        };
        let is_plain = b"bhilqn".contains(&kind.to_ascii_lowercase())
            && matches!(buffer.item_size(), 1 | 2 | 4 | 8)
            && buffer.dimensions() > 0
            && buffer.suboffsets().is_none()
            // The buffer of a masked array shows the values that the mask hides.
            && !object.hasattr(intern!(object.py(), "mask")).ok()?;
        is_plain.then_some(Self { buffer, is_signed: kind.is_ascii_lowercase(), is_big_endian })
    }

    pub fn whole(&self) -> Slab<'_> {
        Slab { array: self, axis: 0, offset: 0 }
    }
}

/// The part of an array that some first indices pick.
#[derive(Clone, Copy)]
pub(super) struct Slab<'array> {
    array: &'array Array,
    /// How many indices have been given.
    axis: usize,
    offset: isize,
}

impl Slab<'_> {
    /// The length of the next axis, or `None` for a single number.
    pub fn len(self) -> Option<usize> {
        self.array.buffer.shape().get(self.axis).copied()
    }

    #[inline]
    pub fn item(self, index: usize) -> Self {
        assert!(Some(index) < self.len());
        let offset = self.offset + index as isize * self.array.buffer.strides()[self.axis];
        Self { offset, axis: self.axis + 1, ..self }
    }

    /// The number, if every index has been given.
    #[inline]
    #[allow(unsafe_code)]
    pub fn number(self) -> Option<i128> {
        let Array { buffer, is_signed, is_big_endian } = self.array;
        if self.len().is_some() {
            return None;
        }
        let item = buffer.buf_ptr().cast::<u8>().wrapping_offset(self.offset);
        // SAFETY: `item` checked an index for every axis, so the strides lead to an item of the size that
        // `open` checked, and the buffer is held. Arrays of bytes need no alignment.
        let (little_endian, bits) = unsafe {
            match buffer.item_size() {
                1 => (item.read().into(), 8),
                2 => (u16::from_le_bytes(item.cast::<[u8; 2]>().read()).into(), 16),
                4 => (u32::from_le_bytes(item.cast::<[u8; 4]>().read()).into(), 32),
                _ => (u64::from_le_bytes(item.cast::<[u8; 8]>().read()), 64),
            }
        };
        let at_top = if *is_big_endian { little_endian.swap_bytes() } else { little_endian << (64 - bits) };
        Some(if *is_signed { (at_top as i64 >> (64 - bits)).into() } else { (at_top >> (64 - bits)).into() })
    }
}
