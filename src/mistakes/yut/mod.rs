//! Wrong programs for dice yut.

mod cases;
mod catalogue;
mod divergence;
mod puzzle;
mod rules;
mod solver;

pub use puzzle::Yut;
pub use rules::Rules;
