//! What the choice of cases needs to know of a puzzle.

use super::{Effort, Model, OutOfEffort, Rules};
use fastrand::Rng;
use std::hash::Hash;

/// A puzzle with its options fixed.
pub trait Modelled: Send + Sync {
    /// An input.
    type Case: Clone + Eq + Hash + Send + Sync;
    /// What its models play by.
    type Rules: Rules;

    /// The models of one change each, the known mistakes first.
    fn catalogue(&self) -> &[Model<Self::Rules>];
    /// How many numbers a case holds.
    fn size(case: &Self::Case) -> usize;
    /// Cases at the judge's limits, which every set should hold whether or not a model fails on them.
    fn extremes(&self) -> Vec<Self::Case>;
    /// Cases that were found beforehand, by a longer search than a check can afford.
    fn rare_cases(&self) -> Vec<Self::Case> {
        Vec::new()
    }
    /// A random case that is legal for the judge, from a wide mix of kinds.
    fn draw(&self, rng: &mut Rng) -> Self::Case;
    /// A case as likely as any other, if a learner would call such a one ordinary.
    fn draw_uniform(&self, _rng: &mut Rng) -> Option<Self::Case> {
        None
    }
    /// One that is more likely than most to need every rule, or to expose these rules.
    fn draw_tight(&self, rules: Option<&Self::Rules>, rng: &mut Rng, effort: &mut Effort) -> Self::Case;
    /// A case that differs a little from this one.
    fn vary(&self, case: &Self::Case, rng: &mut Rng) -> Self::Case;
    /// The answer under these rules, or `None` if the effort runs out.
    fn predict(&self, case: &Self::Case, rules: &Self::Rules, effort: &mut Effort) -> Option<u64>;
    /// Whether the real solver is quick on a case.
    fn is_cheap(&self, case: &Self::Case, effort: &mut Effort) -> bool;
    /// The positions of those `rules` that were shown to be wrong on a case. One that is too costly to play
    /// is left out. If even the right answer is, nothing has been learnt.
    fn expose(
        &self,
        case: &Self::Case,
        rules: &[&Self::Rules],
        effort: &mut Effort,
    ) -> Result<Vec<usize>, OutOfEffort>;
}
