//! Wrong programs, modelled as plain solvers that play by changed rules, and the cases that expose them.
//!
//! Work here is limited by counting, never by the clock, so a seed gives the same cases on every machine.

mod choose;
mod effort;
mod fit;
mod model;
mod puzzle;
pub mod tiles;
pub mod yut;

pub use choose::{choose, random_cases, rarity, witnesses};
pub use effort::Effort;
pub use fit::fit;
pub use model::{Model, Role, Rules};
pub use puzzle::Puzzle;
