//! Exact solvers for two puzzles: [`tiles`] (2048 without new tiles) and [`yut`] (dice yut).
//! [`mistakes`] models wrong programs for both.
//!
//! Input is checked once, into a type that cannot be wrong. Work that may take long runs under a
//! [`budget::Budget`], which holds the deadline, starts the threads and lets the caller interrupt.
//!
//! ```
//! use malpan::budget::Budget;
//! use malpan::tiles::{Board, Tile, max_tile};
//!
//! let cells = [2, 2, 2, 4, 4, 4, 8, 8, 8].map(|value| Tile::new(value).unwrap());
//! let board = Board::new(3, cells.to_vec()).unwrap();
//! assert_eq!(max_tile(&board, 5, &Budget::unlimited()).unwrap().value(), 16);
//! ```

pub mod budget;
pub mod mistakes;
pub mod tiles;
pub mod yut;

#[cfg(feature = "python")]
mod python;
