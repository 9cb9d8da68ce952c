//! Integer arrays, read in place through the buffer protocol, in any layout and byte order.

use pyo3::buffer::PyUntypedBuffer;
use pyo3::intern;
use pyo3::prelude::*;

pub(super) struct Array {
    _buffer: PyUntypedBuffer,
    start: *const u8,
    item_size: usize,
    shape: Vec<usize>,
    strides: Vec<isize>,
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
        is_plain.then(|| Self {
            start: buffer.buf_ptr().cast(),
            item_size: buffer.item_size(),
            shape: buffer.shape().to_vec(),
            strides: buffer.strides().to_vec(),
            is_signed: kind.is_ascii_lowercase(),
            is_big_endian,
            _buffer: buffer,
        })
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
    #[inline(always)]
    pub fn len(self) -> Option<usize> {
        self.array.shape.get(self.axis).copied()
    }

    #[inline]
    pub fn item(self, index: usize) -> Self {
        assert!(Some(index) < self.len());
        let offset = self.offset + index as isize * self.array.strides[self.axis];
        Self { offset, axis: self.axis + 1, ..self }
    }

    /// Converts the numbers of a slab with one axis left, unless `convert` refuses one.
    #[inline(always)]
    pub fn read_into<T>(self, out: &mut [T], convert: impl Fn(i64) -> Option<T>) -> Option<()> {
        let (&[length], &[stride]) =
            (self.array.shape.get(self.axis..)?, self.array.strides.get(self.axis..)?)
        else {
            return None;
        };
        let mut read = |size: usize| {
            (0..length).zip(&mut *out).try_for_each(
                #[inline(always)]
                |(index, out)| {
                    let item =
                        Self { offset: self.offset + index as isize * stride, axis: self.axis + 1, ..self };
                    *out = convert(item.number_of(size)?.try_into().ok()?)?;
                    Some(())
                },
            )
        };
        // A loop for each size is several times as fast as one that asks for the size.
        match self.array.item_size {
            8 => read(8),
            4 => read(4),
            size => read(size),
        }
        .filter(|()| length == out.len())
    }

    /// The number, if every index has been given.
    #[inline]
    pub fn number(self) -> Option<i128> {
        self.number_of(self.array.item_size)
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn number_of(self, size: usize) -> Option<i128> {
        let Array { start, item_size, is_signed, is_big_endian, .. } = *self.array;
        if self.len().is_some() || size != item_size {
            return None;
        }
        let item = start.wrapping_offset(self.offset);
        // SAFETY: an index was checked for every axis, so the strides lead to an item of the size that
        // `open` checked, and the buffer is held. Arrays of bytes need no alignment.
        let (little_endian, bits) = unsafe {
            match size {
                1 => (item.read().into(), 8),
                2 => (u16::from_le_bytes(item.cast::<[u8; 2]>().read()).into(), 16),
                4 => (u32::from_le_bytes(item.cast::<[u8; 4]>().read()).into(), 32),
                _ => (u64::from_le_bytes(item.cast::<[u8; 8]>().read()), 64),
            }
        };
        let at_top = if is_big_endian { little_endian.swap_bytes() } else { little_endian << (64 - bits) };
        Some(if is_signed { (at_top as i64 >> (64 - bits)).into() } else { (at_top >> (64 - bits)).into() })
    }
}
