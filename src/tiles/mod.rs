//! 2048 without new tiles: the largest tile that a number of moves can make.
//!
//! [`Board::slide`] states the rules plainly. The search plays 32 boards at a time with its own vector
//! kernel, which is tested against them. `docs/algorithms.md` gives the overview.

mod batch;
mod board;
mod bound;
mod flock;
mod folding;
mod frontier;
mod kernel;
mod lines;
mod packed;
mod planes;
mod rules;
mod search;
mod seen;
mod sieve;
mod solve;
mod team;
#[cfg(test)]
pub(crate) mod testing;
mod transpose;

pub use batch::max_tile_batch;
pub use board::{Board, BoardError, MAX_SIDE, Tile, TileError};
pub(crate) use bound::ceiling;
pub use packed::Packed;
pub use rules::Direction;
pub use search::vector_path;
pub(crate) use solve::max_tile_while;
pub use solve::{Unfinished, max_tile, max_tile_by_move, shortest_line};

/// The most moves that a search may be given.
pub const MAX_MOVES: usize = 100;
