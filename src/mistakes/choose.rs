//! Breeds a pool of cases that expose many models, and puts the most telling first.

use super::sample::{JOBS, exposes, run_jobs};
use super::{Effort, Model, Modelled, Role};
use crate::budget::{Budget, Step, Stop};
use fastrand::Rng;
use std::collections::HashSet;

/// In each round, a job starts on new cases until it has spent this much.
const SHARE: u64 = 3_000_000;
const ROUNDS: usize = 12;
/// Rounds end early once they have spent this much, as they do when cases are long.
const TOTAL: u64 = 3_000_000_000;
/// The best cases so far, from which the next round breeds.
const PARENTS: usize = 40;
/// A model is rare until this many cases of the pool expose it.
const ENOUGH_WITNESSES: usize = 3;

/// A case, and the positions of the models that it exposes.
struct Examined<Case> {
    case: Case,
    exposed: Vec<usize>,
}

/// Up to `count` cases that between them expose every known mistake.
pub fn choose_for_known_mistakes<P: Modelled>(
    puzzle: &P,
    count: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<P::Case>, Stop> {
    let mut pool = Pool::new(puzzle, |model| model.name().is_some());
    pool.breed(&[], Aim::UnexposedFirst, seed, budget)?;
    let mut chosen = cover::<P>(&pool.cases, pool.worth.clone(), count, budget)?;
    // A program is never quite its model, so each gets two cases. The rest are better spent elsewhere.
    let mut exposures = vec![0; pool.rules.len()];
    chosen.retain(|examined| {
        examined.exposed.iter().for_each(|&model| exposures[model] += 1);
        examined.exposed.iter().any(|&model| exposures[model] <= 2)
    });
    Ok(chosen.into_iter().map(|examined| examined.case.clone()).collect())
}

/// Up to `count` cases: the puzzle's extremes, then those that add most to the probes that `earlier` expose.
pub fn choose_for_probes<P: Modelled>(
    puzzle: &P,
    earlier: &[P::Case],
    count: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<P::Case>, Stop> {
    let mut pool = Pool::new(puzzle, |model| model.name().is_none());
    let examine = |index: usize| puzzle.expose(&earlier[index], &pool.rules, &mut { Effort::JOB });
    for exposed in budget.map(earlier.len(), examine)?.iter().flatten() {
        discount(&mut pool.worth, exposed);
    }
    pool.breed(&puzzle.rare_cases(), Aim::HalfAtRare, seed, budget)?;
    let chosen = cover::<P>(&pool.cases, pool.worth.clone(), count, budget)?;
    let mut cases = puzzle.extremes();
    cases.retain(|case| puzzle.is_cheap(case, &mut { Effort::JOB }));
    cases.extend(chosen.into_iter().map(|examined| examined.case.clone()));
    cases.truncate(count);
    Ok(cases)
}

/// How the jobs of a round are aimed at the rare models.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// Every job takes one, and those that nothing exposes come first.
    UnexposedFirst,
    /// Every other job takes one, and the rest breed freely.
    HalfAtRare,
}

struct Pool<'puzzle, P: Modelled> {
    puzzle: &'puzzle P,
    /// Those of the models that the cases are to expose. The next two are in the same order.
    rules: Vec<&'puzzle P::Rules>,
    worth: Vec<u64>,
    witnesses: Vec<usize>,
    cases: Vec<Examined<P::Case>>,
}

impl<'puzzle, P: Modelled> Pool<'puzzle, P> {
    fn new(puzzle: &'puzzle P, is_wanted: impl Fn(&Model<P::Rules>) -> bool) -> Self {
        let models = Vec::from_iter(puzzle.catalogue().iter().filter(|m| m.is_probe() && is_wanted(m)));
        // Changes that people are known to make count for more.
        let worth = |model: &&Model<_>| if model.role == Role::Probe { 1 << 50 } else { 3 << 50 };
        Self {
            puzzle,
            rules: models.iter().map(|model| &model.rules).collect(),
            worth: models.iter().map(worth).collect(),
            witnesses: vec![0; models.len()],
            cases: Vec::new(),
        }
    }

    /// Starts from the `founders`, and adds cases round by round until no model is rare.
    fn breed(&mut self, founders: &[P::Case], aim: Aim, seed: u64, budget: &Budget) -> Result<(), Stop> {
        let (mut seen, mut rng, mut spent) = (HashSet::new(), Rng::with_seed(seed), 0);
        for round in 0..ROUNDS {
            let rare = self.rare_models(aim);
            if spent > TOTAL || (rare.is_empty() && round > 1) {
                break;
            }
            let parents = cover::<P>(&self.cases, self.worth.clone(), PARENTS, budget)?;
            let jobs = run_jobs(JOBS, &mut rng, budget, |job, rng| {
                let mut effort = Effort::JOB;
                let own_founders = founders.iter().skip(job).step_by(JOBS).filter(|_| round == 0);
                let mut found =
                    Vec::from_iter(own_founders.filter_map(|case| self.examine(case, &mut effort)));
                let is_aimed = round > 0 && !rare.is_empty() && (aim == Aim::UnexposedFirst || job % 2 == 0);
                let target = is_aimed.then(|| rare[(round * JOBS + job) / 2 % rare.len()]);
                while Effort::JOB.0 - effort.0 < SHARE {
                    found.extend(self.try_child(&parents, target, rng, &mut effort));
                }
                (found, Effort::JOB.0 - effort.0)
            })?;
            for (found, cost) in jobs {
                spent += cost;
                for examined in found.into_iter().filter(|examined| seen.insert(examined.case.clone())) {
                    examined.exposed.iter().for_each(|&model| self.witnesses[model] += 1);
                    self.cases.push(examined);
                }
            }
        }
        Ok(())
    }

    fn rare_models(&self, aim: Aim) -> Vec<usize> {
        let is_any_unexposed = aim == Aim::UnexposedFirst && self.witnesses.contains(&0);
        let enough = if is_any_unexposed { 1 } else { ENOUGH_WITNESSES };
        (0..self.rules.len()).filter(|&model| self.witnesses[model] < enough).collect()
    }

    fn examine(&self, case: &P::Case, effort: &mut Effort) -> Option<Examined<P::Case>> {
        let exposed = self.puzzle.expose(case, &self.rules, effort).ok()?;
        Some(Examined { case: case.clone(), exposed })
    }

    /// Varies a parent, or draws a new case. With a `target` it keeps only a case that exposes that model,
    /// which is so much quicker to ask that it gets through many more.
    fn try_child(
        &self,
        parents: &[&Examined<P::Case>],
        target: Option<usize>,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> Option<Examined<P::Case>> {
        let target_rules = target.map(|model| self.rules[model]);
        let sixths_varied = if target.is_some() { 1 } else { 4 };
        let case = match rng.choice(parents) {
            Some(parent) if rng.u8(..6) < sixths_varied => self.puzzle.vary(&parent.case, rng),
            _ => self.puzzle.draw_tight(target_rules, rng, effort),
        };
        if target_rules.is_some_and(|rules| !exposes(self.puzzle, &case, rules, effort)) {
            return None;
        }
        let mut examined = self.examine(&case, effort)?;
        examined.exposed.extend(target.filter(|model| !examined.exposed.contains(model)));
        Some(examined)
    }
}

/// A probe counts for less each time that it has been exposed.
fn discount(worth: &mut [u64], exposed: &[usize]) {
    exposed.iter().for_each(|&probe| worth[probe] = worth[probe].div_ceil(64));
}

/// Greedy set cover.
fn cover<'pool, P: Modelled>(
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
