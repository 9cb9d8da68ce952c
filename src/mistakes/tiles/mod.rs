//! Wrong programs for 2048.

mod cases;
mod catalogue;
mod divergence;
mod puzzle;
mod rules;
mod slide;
mod solver;

pub use puzzle::Tiles;
pub use rules::Rules;
