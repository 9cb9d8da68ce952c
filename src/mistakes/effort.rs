//! A limit on work that does not depend on the machine.

/// A count of the work that may still be done, in units of very roughly a nanosecond.
#[derive(Clone, Copy, Debug)]
pub struct Effort(pub(super) u64);

/// The work was given up.
#[derive(Clone, Copy, Debug)]
pub struct OutOfEffort;

impl Effort {
    /// Enough for one piece of work, and little enough that Ctrl-C is not kept waiting.
    pub const JOB: Self = Self(30_000_000);

    /// `None` once the effort has run out.
    #[must_use]
    pub(super) fn spend(&mut self, units: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(units as u64);
        (self.0 > 0).then_some(())
    }
}
