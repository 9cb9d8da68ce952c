//! The rules of a turn, written plainly.

use super::track::{Die, Square};
use crate::message::{Message, message};

/// How many pieces play: 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pieces(u8);

impl Pieces {
    /// The most there can be.
    pub const MAX: usize = 6;
    /// The judge's four.
    pub const JUDGE: Self = Self(4);

    /// That many pieces, if it is allowed.
    pub fn new(count: usize) -> Option<Self> {
        (1..=Self::MAX).contains(&count).then_some(Self(count as u8))
    }

    /// The number.
    pub const fn count(self) -> usize {
        self.0 as usize
    }

    /// Where they stand before the first die.
    pub fn at_start(self) -> &'static [Square] {
        &[Square::START; Self::MAX][..self.count()]
    }
}

/// One piece's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Where it began.
    pub origin: Square,
    /// Where it ended. It scores that square's points.
    pub target: Square,
}

/// Why a piece may not take a die.
#[derive(Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum IllegalMove {
    AtGoal { piece: usize },
    Blocked { piece: usize, square: Square, holder: usize },
}

impl From<IllegalMove> for Message {
    fn from(why: IllegalMove) -> Self {
        match why {
            IllegalMove::AtGoal { piece } => message!("at-goal", piece = piece),
            IllegalMove::Blocked { piece, square, holder } => {
                message!("blocked", piece = piece, square = square.label(), holder = holder)
            }
        }
    }
}

/// Where each piece stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    squares: Vec<Square>,
}

impl Game {
    /// All pieces on the start.
    pub fn new(pieces: Pieces) -> Self {
        Self { squares: pieces.at_start().to_vec() }
    }

    /// The square of each piece.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Moves a piece, if the rules allow it.
    ///
    /// # Panics
    /// If there is no such piece.
    pub fn play(&mut self, piece: usize, die: Die) -> Result<Turn, IllegalMove> {
        let origin = self.squares[piece];
        if origin == Square::GOAL {
            return Err(IllegalMove::AtGoal { piece });
        }
        let target = origin.after(die);
        if let Some(holder) =
            self.squares.iter().position(|&square| square == target && square != Square::GOAL)
        {
            return Err(IllegalMove::Blocked { piece, square: target, holder });
        }
        self.squares[piece] = target;
        Ok(Turn { origin, target })
    }
}
