//! Integer arrays, read in place through the buffer protocol, in any layout and byte order.

#![allow(unsafe_code)]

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

    /// The width and the numbers of a slab with two axes left, unless `convert` refuses one.
    #[inline(always)]
    pub fn grid<T: Clone + Default>(
        self,
        longest: usize,
        convert: impl Fn(i64) -> Option<T>,
    ) -> Option<(usize, Vec<T>)> {
        let Array { shape, strides, item_size, .. } = self.array;
        let (&[height, width], &[down, across]) = (shape.get(self.axis..)?, strides.get(self.axis..)?) else {
            return None;
        };
        let mut cells = (height.max(width) <= longest).then(|| vec![T::default(); height * width])?;
        let mut read = |size: usize| {
            for row in 0..height {
                for (column, cell) in cells[row * width..][..width].iter_mut().enumerate() {
                    let offset = self.offset + row as isize * down + column as isize * across;
                    // SAFETY: both indices are within the shape, and this is the size of an item.
                    *cell = convert(unsafe { self.array.read(offset, size) }.try_into().ok()?)?;
                }
            }
            Some(())
        };
        // With the usual size known, the loop is about twice as fast.
        if *item_size == 8 { read(8) } else { read(*item_size) }?;
        Some((width, cells))
    }

    /// The number, if every index has been given.
    #[inline]
    pub fn number(self) -> Option<i128> {
        // SAFETY: `item` checked an index for every axis.
        self.len().is_none().then(|| unsafe { self.array.read(self.offset, self.array.item_size) })
    }
}

impl Array {
    /// # Safety
    /// The offset is that of an item, and `size` is `item_size`.
    #[inline(always)]
    unsafe fn read(&self, offset: isize, size: usize) -> i128 {
        let (item, &Self { is_signed, is_big_endian, .. }) = (self.start.wrapping_offset(offset), self);
        // SAFETY: `open` checked the size, and the buffer is held. Arrays of bytes need no alignment.
        let (little_endian, bits) = unsafe {
            match size {
                1 => (item.read().into(), 8),
                2 => (u16::from_le_bytes(item.cast::<[u8; 2]>().read()).into(), 16),
                4 => (u32::from_le_bytes(item.cast::<[u8; 4]>().read()).into(), 32),
                _ => (u64::from_le_bytes(item.cast::<[u8; 8]>().read()), 64),
            }
        };
        let at_top = if is_big_endian { little_endian.swap_bytes() } else { little_endian << (64 - bits) };
        if is_signed { (at_top as i64 >> (64 - bits)).into() } else { (at_top >> (64 - bits)).into() }
    }
}
