//! Breeds a pool of cases that expose many models, and puts the most telling first.

use super::{Effort, Model, Puzzle, Role};
use crate::budget::{Budget, Step, Stop};
use fastrand::Rng;
use std::collections::HashSet;

/// Every round, this many jobs add to the pool. Each starts on new cases until it has spent its share.
const JOBS: usize = 32;
const SHARE: u64 = 3_000_000;
const ROUNDS: usize = 12;
/// Rounds end early once they have spent this much, as they do when cases are long.
const TOTAL: u64 = 3_000_000_000;
/// The best cases so far, from which the next round breeds.
const PARENTS: usize = 40;
/// A probe is hunted until this many cases of the pool expose it.
const ENOUGH_WITNESSES: usize = 3;

/// A case, and the positions of the probes that it exposes.
struct Examined<Case> {
    case: Case,
    exposed: Vec<usize>,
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

fn exposes<P: Puzzle>(puzzle: &P, case: &P::Case, rules: &P::Rules, effort: &mut Effort) -> bool {
    puzzle.expose(case, &[rules], effort).is_some_and(|exposed| !exposed.is_empty())
}

/// Up to `count` cases, each of which adds most to what `earlier` and those before it expose: of the known
/// mistakes, or else of all the other probes. Those start with the puzzle's extremes.
pub fn choose<P: Puzzle>(
    puzzle: &P,
    known: bool,
    earlier: &[P::Case],
    count: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<P::Case>, Stop> {
    let models =
        Vec::from_iter(puzzle.catalogue().iter().filter(|m| m.is_probe() && m.name().is_some() == known));
    let probes = Vec::from_iter(models.iter().map(|model| &model.rules));
    let (mut pool, mut seen, mut rng) = (Vec::new(), HashSet::new(), Rng::with_seed(seed));
    let (mut witnesses, mut spent) = (vec![0; probes.len()], 0);
    // Changes that people are known to make count for more.
    let first_worth = |model: &&Model<_>| if model.role == Role::Probe { 1 << 50 } else { 3 << 50 };
    let mut worth = Vec::from_iter(models.iter().map(first_worth));
    let examine = |index: usize| puzzle.expose(&earlier[index], &probes, &mut { Effort::JOB });
    budget.map(earlier.len(), examine)?.iter().flatten().for_each(|exposed| discount(&mut worth, exposed));
    let rare_cases = if known { Vec::new() } else { puzzle.rare_cases() };
    for round in 0..ROUNDS {
        let mut rare = Vec::from_iter((0..probes.len()).filter(|&probe| witnesses[probe] < ENOUGH_WITNESSES));
        if spent > TOTAL || (rare.is_empty() && round > 1) {
            break;
        }
        if known && rare.iter().any(|&probe| witnesses[probe] == 0) {
            rare.retain(|&probe| witnesses[probe] == 0);
        }
        let parents = cover::<P>(&pool, worth.clone(), PARENTS, budget)?;
        let jobs = run_jobs(JOBS, &mut rng, budget, |job, rng| {
            let (mut effort, mut found) = (Effort::JOB, Vec::new());
            for case in rare_cases.iter().skip(job).step_by(JOBS).filter(|_| round == 0) {
                let exposed = puzzle.expose(case, &probes, &mut effort);
                found.extend(exposed.map(|exposed| Examined { case: case.clone(), exposed }));
            }
            // A hunter tries many more cases, since it holds them against one rare probe only.
            let hunts = round > 0 && !rare.is_empty() && (known || job % 2 == 0);
            let prey = hunts.then(|| rare[(round * JOBS + job) / 2 % rare.len()]);
            while Effort::JOB.0 - effort.0 < SHARE {
                let case = match rng.choice(&parents) {
                    Some(parent) if rng.u8(..6) < if hunts { 1 } else { 4 } => puzzle.vary(&parent.case, rng),
                    _ => puzzle.draw_tight(prey.map(|prey| probes[prey]), rng, &mut effort),
                };
                if prey.is_none_or(|prey| exposes(puzzle, &case, probes[prey], &mut effort))
                    && let Some(mut exposed) = puzzle.expose(&case, &probes, &mut effort)
                {
                    exposed.extend(prey.filter(|prey| !exposed.contains(prey)));
                    found.push(Examined { case, exposed });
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
    }
    let mut chosen = cover::<P>(&pool, worth, count, budget)?;
    if known {
        // A program is never quite its model, so each gets two cases. The rest are better spent elsewhere.
        let mut exposures = vec![0; probes.len()];
        chosen.retain(|examined| {
            examined.exposed.iter().for_each(|&probe| exposures[probe] += 1);
            examined.exposed.iter().any(|&probe| exposures[probe] <= 2)
        });
    }
    let mut cases = if known { Vec::new() } else { puzzle.extremes() };
    cases.retain(|case| puzzle.expose(case, &[], &mut { Effort::JOB }).is_some());
    cases.extend(chosen.into_iter().map(|examined| examined.case.clone()));
    cases.truncate(count);
    Ok(cases)
}

/// A probe counts for less each time that it has been exposed.
fn discount(worth: &mut [u64], exposed: &[usize]) {
    exposed.iter().for_each(|&probe| worth[probe] = worth[probe].div_ceil(64));
}

/// Greedy set cover.
fn cover<'pool, P: Puzzle>(
    pool: &'pool [Examined<P::Case>],
    mut worth: Vec<u64>,
    count: usize,
    budget: &Budget,
) -> Result<Vec<&'pool Examined<P::Case>>, Stop> {
    let (mut left, mut chosen) = (Vec::from_iter(pool), Vec::new());
    budget.run_alone(|| {
        let gain = |examined: &Examined<_>| examined.exposed.iter().map(|&probe| worth[probe]).sum::<u64>();
        let best = (0..left.len()).min_by_key(|&index| (!gain(left[index]), P::size(&left[index].case)));
        let Some(best) = best.filter(|_| chosen.len() < count) else { return Step::Done };
        let examined = left.swap_remove(best);
        discount(&mut worth, &examined.exposed);
        chosen.push(examined);
        Step::More
    })?;
    Ok(chosen)
}

/// About `count` random cases. Some may repeat.
pub fn random_cases<P: Puzzle>(
    puzzle: &P,
    count: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<P::Case>, Stop> {
    let cases = run_jobs(count, &mut Rng::with_seed(seed), budget, |index, rng| {
        let mut effort = Effort::JOB;
        let case = if index % 4 == 0 { puzzle.draw(rng) } else { puzzle.draw_tight(None, rng, &mut effort) };
        puzzle.expose(&case, &[], &mut effort).map(|_| case)
    })?;
    Ok(cases.into_iter().flatten().collect())
}

/// Of how many uniform cases how many expose these rules. It stops once that is plainly common.
pub fn rarity<P: Puzzle>(puzzle: &P, rules: &P::Rules, budget: &Budget) -> Result<(usize, usize), Stop> {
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
pub fn witnesses<P: Puzzle>(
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
                        && puzzle.expose(&case, &[], &mut { Effort::JOB }).is_some()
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
