//! Breeds a pool of cases that expose many suspects, and puts the most telling first.

use super::{Case, Effort, Puzzle, Suspect};
use crate::budget::{Budget, Step, Stop};
use fastrand::Rng;
use std::collections::HashSet;

/// Every round, this many jobs add to the pool. Each starts on new cases until it has spent its share.
const JOBS: usize = 48;
const SHARE: u64 = 2_000_000;
const ROUNDS: usize = 12;
/// Rounds end early once they have spent this much, as they do when cases are long.
const TOTAL: u64 = 2_500_000_000;
/// The best cases so far, from which the next round breeds.
const PARENTS: usize = 50;
/// A suspect is hunted until this many cases of the pool expose it.
const ENOUGH_WITNESSES: usize = 3;

/// A case, its answer, and the probes that it exposes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Examined {
    pub case: Case,
    pub answer: u32,
    pub exposed: Vec<usize>,
}

fn examine(puzzle: &dyn Puzzle, case: Case, suspects: &[usize], effort: &mut Effort) -> Option<Examined> {
    let (answer, exposed) = puzzle.examine(&case, suspects, effort)?;
    Some(Examined { case, answer, exposed })
}

/// Runs jobs on all cores. Each has a generator of its own, so the result does not depend on the threads.
fn run_jobs<T: Send + Sync>(
    count: usize,
    rng: &mut Rng,
    budget: &Budget,
    job: impl Fn(usize, &mut Rng) -> T + Sync,
) -> Result<Vec<T>, Stop> {
    let seeds: Vec<_> = (0..count).map(|_| rng.u64(..)).collect();
    budget.map(count, |index| job(index, &mut Rng::with_seed(seeds[index])))
}

/// Up to `count` different cases. The first few expose the known mistakes, and each later one adds most
/// to what those before it expose.
pub fn choose(puzzle: &dyn Puzzle, count: usize, seed: u64, budget: &Budget) -> Result<Vec<Examined>, Stop> {
    let suspects = puzzle.suspects();
    let probes: Vec<_> = (0..suspects.len()).filter(|&index| suspects[index].is_probe).collect();
    let (mut pool, mut seen, mut rng) = (Vec::<Examined>::new(), HashSet::new(), Rng::with_seed(seed));
    let (mut witnesses, mut spent) = (vec![0; suspects.len()], 0);
    for round in 0..ROUNDS {
        let parents = cover(&pool, suspects, PARENTS, budget)?;
        let mut rare = probes.clone();
        rare.retain(|&probe| witnesses[probe] < ENOUGH_WITNESSES);
        let jobs = run_jobs(JOBS, &mut rng, budget, |job, rng| {
            let (mut effort, mut found) = (Effort::JOB, Vec::new());
            let hunts = round > 0 && job % 3 == 0 && !rare.is_empty();
            while Effort::JOB.0 - effort.0 < SHARE {
                let case = match rng.choice(&parents) {
                    Some(parent) if rng.u8(..5) < 2 + (round / 4) as u8 => puzzle.vary(&parent.case, rng),
                    _ if hunts && rng.u8(..8) > 0 => puzzle.draw(rng),
                    _ => puzzle.draw_tight(rng, &mut effort),
                };
                let exposes_rare =
                    |effort: &mut _| puzzle.examine(&case, &rare, effort).is_some_and(|e| !e.1.is_empty());
                if !hunts || exposes_rare(&mut effort) {
                    found.extend(examine(puzzle, case, &probes, &mut effort));
                }
            }
            (found, Effort::JOB.0 - effort.0)
        })?;
        for (found, cost) in jobs {
            spent += cost;
            for examined in found.into_iter().filter(|examined| seen.insert(examined.case.clone())) {
                examined.exposed.iter().for_each(|&probe| witnesses[probe] += 1);
                pool.push(examined);
            }
        }
        if spent > TOTAL {
            break;
        }
    }
    Ok(cover(&pool, suspects, count, budget)?.into_iter().cloned().collect())
}

/// Greedy set cover, in which a probe counts for less each time that it has been exposed.
fn cover<'pool>(
    pool: &'pool [Examined],
    suspects: &[Suspect],
    count: usize,
    budget: &Budget,
) -> Result<Vec<&'pool Examined>, Stop> {
    // One known mistake outweighs all the other probes, until it has been exposed once.
    const PROBE: u64 = 1 << 30;
    let mut worth: Vec<_> =
        suspects.iter().map(|suspect| if suspect.name.is_some() { PROBE << 12 } else { PROBE }).collect();
    let (mut left, mut chosen) = (Vec::from_iter(pool), Vec::new());
    budget.run_alone(|| {
        let gain = |examined: &Examined| examined.exposed.iter().map(|&probe| worth[probe]).sum::<u64>();
        let best = (0..left.len()).min_by_key(|&index| (!gain(left[index]), left[index].case.len()));
        let Some(best) = best.filter(|_| chosen.len() < count) else { return Step::Done };
        let examined = left.swap_remove(best);
        examined.exposed.iter().for_each(|&probe| worth[probe] = worth[probe].min(PROBE).div_ceil(8));
        chosen.push(examined);
        Step::More
    })?;
    Ok(chosen)
}

/// About `count` random cases, with those of `suspects` that each exposes. Some may repeat.
pub fn random_cases(
    puzzle: &dyn Puzzle,
    count: usize,
    suspects: &[usize],
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Examined>, Stop> {
    let cases = run_jobs(count, &mut Rng::with_seed(seed), budget, |index, rng| {
        let mut effort = Effort::JOB;
        let case = if index % 4 == 0 { puzzle.draw(rng) } else { puzzle.draw_tight(rng, &mut effort) };
        examine(puzzle, case, suspects, &mut effort)
    })?;
    Ok(cases.into_iter().flatten().collect())
}

/// Up to `count` cases that expose one suspect: random ones, and variations on `hints`.
pub fn witnesses(
    puzzle: &dyn Puzzle,
    suspect: usize,
    hints: &[Case],
    count: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Examined>, Stop> {
    let cases = run_jobs(count, &mut Rng::with_seed(seed), budget, |job, rng| {
        let mut effort = Effort(Effort::JOB.0 / 3);
        while effort.0 > 0 {
            // Variations resemble each other, so half the jobs only turn to them late.
            let case = match rng.choice(hints).filter(|_| job % 2 == 0 || effort.0 < Effort::JOB.0 / 6) {
                Some(hint) => {
                    (0..rng.u8(..3)).fold(puzzle.vary(hint, rng), |case, _| puzzle.vary(&case, rng))
                }
                None => puzzle.draw(rng),
            };
            let examined = examine(puzzle, case, &[suspect], &mut effort);
            if examined.as_ref().is_some_and(|examined| !examined.exposed.is_empty()) {
                return examined;
            }
        }
        None
    })?;
    Ok(cases.into_iter().flatten().collect())
}
