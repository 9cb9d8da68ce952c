//! Tiles and boards that are known to be valid.

use crate::message::{Message, message};

/// The most rows, and the most columns, of a board.
pub const MAX_SIDE: usize = 64;
/// A board sums to at most two to this power, so that no merge overflows.
const MAX_EXPONENT: u32 = 62;

/// What a cell holds. It is stored as a rank: 0 when empty, else the exponent plus one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(super) u8);

/// Why a number is no tile.
#[derive(Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum TileError {
    Negative,
    NotPowerOfTwo,
}

impl Tile {
    /// An empty cell.
    pub const EMPTY: Self = Self(0);
    /// No board holds a larger tile.
    pub const LARGEST: Self = Self(MAX_EXPONENT as u8 + 1);

    /// Checks a cell's value: 0 or a power of two.
    #[inline]
    pub fn new(value: i64) -> Result<Self, TileError> {
        if value < 0 {
            Err(TileError::Negative)
        } else if value & (value - 1) != 0 {
            Err(TileError::NotPowerOfTwo)
        } else {
            // The extra bit saves a branch on 0, which a board with gaps would mispredict.
            Ok(Self((value.cast_unsigned() << 1 | 1).ilog2() as u8))
        }
    }

    /// 0 for an empty cell, and else the exponent plus one.
    pub fn rank(self) -> u8 {
        self.0
    }

    /// The number on the tile, or 0.
    pub fn value(self) -> u64 {
        (1 << self.0) >> 1
    }

    /// What two of this tile merge into.
    pub(crate) fn doubled(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Why tiles make no board.
#[derive(Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum BoardError {
    Shape,
    TooHeavy,
}

impl From<BoardError> for Message {
    fn from(why: BoardError) -> Self {
        match why {
            BoardError::Shape => message!("bad-shape", most = MAX_SIDE),
            BoardError::TooHeavy => message!("too-heavy", exponent = MAX_EXPONENT),
        }
    }
}

/// A rectangle of 1 to 64 rows and columns whose tiles sum to at most 2^62.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) width: usize,
    /// It is kept, since a division is a noticeable part of solving a small board.
    pub(super) height: usize,
    pub(super) cells: Vec<Tile>,
}

impl Board {
    /// Checks cells given row by row.
    #[inline]
    pub fn new(width: usize, cells: Vec<Tile>) -> Result<Self, BoardError> {
        let (sides, height) = (1..=MAX_SIDE, cells.len() / width.max(1));
        if !sides.contains(&width) || !sides.contains(&height) || height * width != cells.len() {
            return Err(BoardError::Shape);
        }
        let board = Self { width, height, cells };
        let sum = || board.cells.iter().map(|tile| u128::from(tile.value())).sum::<u128>();
        let may_be_heavy = board.largest().value() > (1 << MAX_EXPONENT) / (MAX_SIDE * MAX_SIDE) as u64;
        if may_be_heavy && sum() > 1 << MAX_EXPONENT { Err(BoardError::TooHeavy) } else { Ok(board) }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    pub(super) fn longer_side(&self) -> usize {
        self.width.max(self.height)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> &[Tile] {
        &self.cells
    }

    /// The rows, top first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.cells.chunks_exact(self.width)
    }

    /// The largest tile, or an empty cell if there is none.
    #[inline]
    pub fn largest(&self) -> Tile {
        Tile(self.cells.iter().map(|tile| tile.0).fold(0, u8::max))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_are_zero_or_powers_of_two() {
        for value in [0, 1, 2, 1024, 1 << 62] {
            assert_eq!(Tile::new(value).unwrap().value(), value as u64);
        }
        assert_eq!(Tile::new(6), Err(TileError::NotPowerOfTwo));
        assert_eq!(Tile::new(i64::MIN), Err(TileError::Negative));
    }

    #[test]
    fn shape_and_weight_are_limited() {
        let half = Tile::new(1 << 61).unwrap();
        assert!(Board::new(2, vec![half; 2]).is_ok());
        assert_eq!(Board::new(64, vec![half; 4096]), Err(BoardError::TooHeavy));
        for (width, cells) in [(0, 0), (1, 0), (2, 3), (65, 65), (1, 65)] {
            assert_eq!(Board::new(width, vec![Tile::EMPTY; cells]), Err(BoardError::Shape));
        }
    }
}
