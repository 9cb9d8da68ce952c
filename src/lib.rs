//! Exact solvers for two puzzles: [`tiles`] (2048 without new tiles) and [`yut`] (dice yut).
//! [`mistakes`] models wrong programs for both.
//!
//! Input is checked once, into a type that cannot be wrong. Work that may take long runs under a
//! [`budget::Budget`], which holds the deadline, starts the threads and lets the caller interrupt.

pub mod budget;
pub mod message;
pub mod mistakes;
pub mod tiles;
pub mod yut;

#[cfg(feature = "python")]
mod python;
