//! Wrong programs, modelled as small changes to plain solvers, and the inputs that expose them.
//!
//! The models serve twice. [`choose`] picks the inputs that expose the most of them, and a learner's
//! answers are compared with theirs to name a mistake. Work here is limited by counting, never by the
//! clock, so a seed gives the same cases on every machine.

mod choose;
pub mod tiles;
pub mod yut;

pub use choose::{choose, random_cases, witnesses};
use fastrand::Rng;

/// An input that is legal for the judge: the cells of a square board, row by row, or dice.
pub type Case = Vec<u16>;

/// One wrong program.
#[derive(Clone, Debug, Default)]
pub struct Suspect {
    /// Set for the known mistakes. The variants of one share it.
    pub name: Option<&'static str>,
    /// What to tell the author of such a program. Without it, the suspect only guards against
    /// mistaking a program for another suspect, and helps to choose cases.
    pub explanation: Option<String>,
    /// Whether the chosen cases should expose it.
    pub is_probe: bool,
}

/// A count of the work that may still be done, in units of very roughly a nanosecond.
#[derive(Clone, Copy, Debug)]
pub struct Effort(u64);

impl Effort {
    /// Enough for one piece of work, and little enough that Ctrl-C is not kept waiting.
    pub const JOB: Self = Self(30_000_000);

    /// `None` once the effort has run out.
    #[must_use]
    fn spend(&mut self, units: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(units as u64);
        (self.0 > 0).then_some(())
    }
}

/// A puzzle with its options fixed, as the choice of cases sees it.
pub trait Puzzle: Send + Sync {
    /// The wrong programs, the known mistakes first. The other methods name them by index.
    fn suspects(&self) -> &[Suspect];
    /// Cases at the judge's limits, which every set should hold whether or not a model fails on them.
    fn extremes(&self) -> Vec<Case> {
        Vec::new()
    }
    /// Cases that were found beforehand, by a longer search than a check can afford.
    fn rare_cases(&self) -> Vec<Case> {
        Vec::new()
    }
    /// A random case, from a wide mix of kinds.
    fn draw(&self, rng: &mut Rng) -> Case;
    /// A random case that is more likely than most to need every rule, or to expose this suspect.
    fn draw_tight(&self, suspect: Option<usize>, rng: &mut Rng, effort: &mut Effort) -> Case;
    /// A case that differs a little from this one.
    fn vary(&self, case: &Case, rng: &mut Rng) -> Case;
    /// A suspect's answer, or `None` if the effort runs out.
    fn predict(&self, case: &Case, suspect: usize, effort: &mut Effort) -> Option<u32>;
    /// Those of `suspects` that were shown to be wrong on a case; some may be missed. `None` is a case
    /// that the real solver would take too long over.
    fn examine(&self, case: &Case, suspects: &[usize], effort: &mut Effort) -> Option<Vec<usize>>;
}

/// Suspects beside their models.
struct Catalogue<Model> {
    suspects: Vec<Suspect>,
    models: Vec<Model>,
}

impl<Model> Catalogue<Model> {
    fn new() -> Self {
        Self { suspects: Vec::new(), models: Vec::new() }
    }

    fn add(&mut self, suspect: Suspect, variants: impl IntoIterator<Item = Model>) {
        self.models.extend(variants);
        self.suspects.resize(self.models.len(), suspect);
    }

    /// A known mistake, with what the rule really is.
    fn known(&mut self, name: &'static str, explanation: &str, variants: impl IntoIterator<Item = Model>) {
        self.add(
            Suspect { name: Some(name), explanation: Some(explanation.into()), is_probe: true },
            variants,
        );
    }

    /// A slip that has no name, but can be explained.
    fn slip(&mut self, explanation: impl Into<String>, model: Model) {
        self.add(Suspect { name: None, explanation: Some(explanation.into()), is_probe: true }, [model]);
    }

    /// Models that stand for whatever could go wrong in some part of the puzzle.
    fn probes(&mut self, models: impl IntoIterator<Item = Model>) {
        self.add(Suspect { is_probe: true, ..Suspect::default() }, models);
    }
}
