//! Draws cases at random: any at all, or those on which some rules go wrong.

use super::{Effort, Modelled};
use crate::budget::{Budget, Stop};
use fastrand::Rng;

/// Work is split into this many jobs, however many cores there are.
pub(super) const JOBS: usize = 32;

/// Runs jobs on all cores. Each has a generator of its own, so the result does not depend on the threads.
pub(super) fn run_jobs<T: Send + Sync>(
    count: usize,
    rng: &mut Rng,
    budget: &Budget,
    job: impl Fn(usize, &mut Rng) -> T + Sync,
) -> Result<Vec<T>, Stop> {
    let seeds: Vec<_> = (0..count).map(|_| rng.u64(..)).collect();
    budget.map(count, |index| job(index, &mut Rng::with_seed(seeds[index])))
}

pub(super) fn exposes<P: Modelled>(
    puzzle: &P,
    case: &P::Case,
    rules: &P::Rules,
    effort: &mut Effort,
) -> bool {
    puzzle.expose(case, &[rules], effort).is_ok_and(|exposed| !exposed.is_empty())
}

/// About `count` random cases. Some may repeat.
pub fn random_cases<P: Modelled>(
    puzzle: &P,
    count: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<P::Case>, Stop> {
    let cases = run_jobs(count, &mut Rng::with_seed(seed), budget, |index, rng| {
        let mut effort = Effort::JOB;
        let case = if index % 4 == 0 { puzzle.draw(rng) } else { puzzle.draw_tight(None, rng, &mut effort) };
        puzzle.is_cheap(&case, &mut effort).then_some(case)
    })?;
    Ok(cases.into_iter().flatten().collect())
}

/// Of how many uniform cases how many expose these rules. It stops once that is plainly common.
pub fn rarity<P: Modelled>(puzzle: &P, rules: &P::Rules, budget: &Budget) -> Result<(usize, usize), Stop> {
    let counts = run_jobs(JOBS, &mut Rng::with_seed(0), budget, |_, rng| {
        let (mut effort, mut tried, mut exposed) = (Effort::JOB, 0, 0);
        while exposed < 2
            && let Some(case) = puzzle.draw_uniform(rng)
        {
            exposed += usize::from(exposes(puzzle, &case, rules, &mut effort));
            if effort.0 == 0 {
                break;
            }
            tried += 1;
        }
        (tried, exposed)
    })?;
    Ok(counts.into_iter().fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1)))
}

/// Up to `count` cases on which these rules give another answer than `base`, or else than the right
/// rules: random ones, and variations on `hints`.
pub fn witnesses<P: Modelled>(
    puzzle: &P,
    rules: &P::Rules,
    base: Option<&P::Rules>,
    hints: &[P::Case],
    count: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<P::Case>, Stop> {
    let cases = run_jobs(count, &mut Rng::with_seed(seed), budget, |job, rng| {
        let mut effort = Effort(Effort::JOB.0 / 2);
        while effort.0 > 0 {
            // Variations resemble each other, so half the jobs only turn to them late.
            let case = match rng.choice(hints).filter(|_| job % 2 == 0 || effort.0 < Effort::JOB.0 / 4) {
                Some(hint) => {
                    (0..rng.u8(..3)).fold(puzzle.vary(hint, rng), |case, _| puzzle.vary(&case, rng))
                }
                None if rng.bool() => puzzle.draw_tight(Some(rules), rng, &mut effort),
                None => puzzle.draw(rng),
            };
            let differs = match base {
                None => exposes(puzzle, &case, rules, &mut effort),
                Some(base) => {
                    let answers = [rules, base].map(|rules| puzzle.predict(&case, rules, &mut effort));
                    matches!(answers, [Some(one), Some(other)] if one != other)
                        && puzzle.is_cheap(&case, &mut { Effort::JOB })
                }
            };
            if differs {
                return Some(case);
            }
        }
        None
    })?;
    Ok(cases.into_iter().flatten().collect())
}
