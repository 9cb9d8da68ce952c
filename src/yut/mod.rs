//! Dice yut: the highest score that known dice allow.
//!
//! [`Game`] states the rules plainly, for numbered pieces. The solvers use the fact that pieces are
//! interchangeable, and are tested against it. `docs/algorithms.md` gives the overview.

mod batch;
pub(crate) mod bound;
mod position;
mod rules;
mod search;
mod solve;
mod sweep;
mod table;
#[cfg(test)]
pub(crate) mod testing;
mod track;

pub use batch::{Games, max_score_batch};
pub use rules::{Game, IllegalMove, Pieces, Turn};
pub use solve::{best_play, max_score, max_score_by_move};
pub use table::Table;
pub(crate) use track::SQUARES;
pub use track::{Die, Square};

/// The most dice that a game may be given.
pub const MAX_DICE: usize = 1000;
/// The number of dice in the judge's problem.
pub const JUDGE_DICE: usize = 10;
