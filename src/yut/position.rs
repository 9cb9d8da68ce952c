//! A position without names for the pieces, which are interchangeable.

use super::rules::{Pieces, Turn};
use super::track::{Die, SQUARES, Square};

/// A bit for each square that holds a piece, the goal left out. Above them, the number on the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position(pub u64);

impl Position {
    /// How many low bits a position takes.
    pub const BITS: u32 = SQUARES as u32 + 3;

    pub fn start(pieces: Pieces) -> Self {
        Self((pieces.count() as u64) << SQUARES)
    }

    pub fn of(squares: &[Square]) -> Self {
        let bit = |square: &Square| if *square == Square::START { SQUARES } else { square.index() };
        Self(squares.iter().filter(|&&square| square != Square::GOAL).map(|square| 1 << bit(square)).sum())
    }

    pub fn waiting(self) -> u64 {
        self.0 >> SQUARES
    }

    /// Whether all pieces are home.
    pub fn is_over(self) -> bool {
        self.0 == 0
    }

    /// The squares from which a piece might move, each once.
    #[inline(always)]
    pub fn origins(self) -> impl Iterator<Item = Square> {
        let mut squares = self.0 & ((1 << SQUARES) - 1) | u64::from(self.waiting() > 0);
        std::iter::from_fn(move || {
            let square = Square((squares != 0).then_some(squares.trailing_zeros() as u8)?);
            squares &= squares - 1;
            Some(square)
        })
    }

    /// Every legal turn, and where it leads. There is none only when all pieces are home: the piece
    /// with the fewest steps to go is never blocked.
    #[inline(always)]
    pub fn turns(self, die: Die) -> impl Iterator<Item = (Turn, Self)> {
        self.origins().filter_map(move |origin| {
            let target = origin.after(die);
            let arrival = (1 << target.0) & !(1 << Square::GOAL.0);
            let departure = 1 << if origin == Square::START { SQUARES } else { origin.index() };
            (self.0 & arrival == 0).then_some((Turn { origin, target }, Self(self.0 - departure + arrival)))
        })
    }
}
