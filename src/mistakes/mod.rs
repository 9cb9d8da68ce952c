//! Wrong programs, modelled as plain solvers that play by changed rules, and the cases that expose them.
//!
//! Work here is limited by counting, never by the clock, so a seed gives the same cases on every machine.

mod choose;
mod effort;
mod fit;
mod model;
mod puzzle;
mod sample;
pub mod tiles;
pub mod yut;

pub use choose::{choose_for_known_mistakes, choose_for_probes};
pub use effort::{Effort, OutOfEffort};
pub use fit::fit;
pub use model::{Model, Role, Rules};
pub use puzzle::Modelled;
pub use sample::{random_cases, rarity, witnesses};
