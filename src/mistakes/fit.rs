//! Looks for the fewest changes to the rules that give a program's answers.
//!
//! A beam search over sets of models. Each set is held against a few answers first, and only the best
//! go on to more. It may miss a fit, but what it returns contradicts no answer.

use super::{Effort, Modelled, Role, Rules};
use crate::budget::{Budget, Stop};
use hashbrown::HashSet;

const MOST_CHANGES: usize = 3;
/// How many sets of one change, and of two, are extended.
const BEAM: [usize; MOST_CHANGES - 1] = [8, 12];
const KNOWN_BEAM: usize = 3;
/// After so many answers, so many of a parent's inexact children are left.
const HEATS: [(usize, usize); 3] = [(4, 160), (14, 24), (usize::MAX, 12)];
/// A miss costs this, and as much again at most for its distance. So a change that mends part of every
/// wrong answer ranks high too.
const MISS: u64 = 100;

#[derive(Clone)]
struct Candidate<R> {
    /// Positions in the catalogue.
    changes: Vec<usize>,
    rules: R,
    /// Positions of the answers that it does not give.
    missed: Vec<usize>,
    loss: u64,
}

struct BeamSearch<'fit, P: Modelled> {
    puzzle: &'fit P,
    answers: &'fit [(P::Case, u64)],
    spent: u64,
}

/// Every smallest set of changes that was found to give all these answers, and the effort spent.
/// Past the `allowance` only single changes are tried. Put quick cases first.
pub fn fit<P: Modelled>(
    puzzle: &P,
    answers: &[(P::Case, u64)],
    allowance: u64,
    budget: &Budget,
) -> Result<(Vec<Vec<usize>>, u64), Stop> {
    let mut search = BeamSearch { puzzle, answers, spent: 0 };
    let mut right =
        Candidate { changes: Vec::new(), rules: P::Rules::default(), missed: Vec::new(), loss: 0 };
    search.hold(&mut right, &Vec::from_iter(0..answers.len()), false);
    let (mut parents, mut tried) = (vec![right.clone()], HashSet::from([right.rules]));
    for size in 1..=MOST_CHANGES {
        let mut children = Vec::new();
        for parent in &parents {
            if size == 1 || search.spent < allowance {
                children.extend(search.extend(parent, size == MOST_CHANGES, &mut tried, budget)?);
            }
        }
        if children.iter().any(|child| child.missed.is_empty()) {
            let exact = children.into_iter().filter(|child| child.missed.is_empty());
            return Ok((exact.map(|child| child.changes).collect(), search.spent));
        }
        children.sort_by_key(|child| child.loss);
        // Variants that miss the same answers would fill the beam with one idea.
        let mut ideas = HashSet::new();
        children.retain(|child| ideas.insert((child.loss, child.missed.clone())));
        children.truncate(BEAM.get(size - 1).copied().unwrap_or(0));
        if size == 1 {
            children.extend(search.best_known(&children));
        }
        parents = children;
    }
    Ok((Vec::new(), search.spent))
}

impl<P: Modelled> BeamSearch<'_, P> {
    /// The exact children of a parent, and the best of the others.
    fn extend(
        &mut self,
        parent: &Candidate<P::Rules>,
        is_last: bool,
        tried: &mut HashSet<P::Rules>,
        budget: &Budget,
    ) -> Result<Vec<Candidate<P::Rules>>, Stop> {
        let catalogue = self.puzzle.catalogue();
        let child = |change: usize| Candidate {
            changes: [&parent.changes[..], &[change]].concat(),
            rules: parent.rules.and(&catalogue[change].rules),
            missed: Vec::new(),
            loss: 0,
        };
        let mut children = Vec::from_iter((0..catalogue.len()).map(child));
        children.retain(|child| tried.insert(child.rules.clone()));
        let must_be_exact = |child: &Candidate<_>| {
            let is_typo = |&change: &usize| catalogue[change].role == Role::Typo;
            is_last || child.changes[1..].iter().any(is_typo)
        };
        let order = self.telling_first(parent);
        let mut done = 0;
        for (count, left) in HEATS {
            let heat = &order[done..count.min(order.len())];
            done += heat.len();
            let held = budget.map(children.len(), |index| {
                let mut child = children[index].clone();
                let spent = self.hold(&mut child, heat, must_be_exact(&children[index]));
                (child, spent)
            })?;
            self.spent += held.iter().map(|(_, spent)| spent).sum::<u64>();
            children = held.into_iter().map(|(child, _)| child).collect();
            children.retain(|child| child.missed.is_empty() || !must_be_exact(child));
            children.sort_by_key(|child| child.loss);
            children.truncate(left + children.iter().filter(|child| child.missed.is_empty()).count());
        }
        children.iter_mut().for_each(|child| child.missed.sort_unstable());
        Ok(children)
    }

    /// Two mistakes may push the answers opposite ways, so that neither fits well alone. The known mistakes
    /// that fit best are therefore extended too, however they rank among all.
    fn best_known(&self, chosen: &[Candidate<P::Rules>]) -> Vec<Candidate<P::Rules>> {
        let (catalogue, all) = (self.puzzle.catalogue(), Vec::from_iter(0..self.answers.len()));
        let mut named =
            HashSet::<_>::from_iter(chosen.iter().map(|child| catalogue[child.changes[0]].claims.first()));
        let mut known = Vec::new();
        for (change, model) in catalogue.iter().enumerate() {
            if model.role == Role::Known && named.insert(model.claims.first()) {
                let rules = model.rules.clone();
                known.push(Candidate { changes: vec![change], rules, missed: Vec::new(), loss: 0 });
                self.hold(known.last_mut().expect("it was pushed"), &all, false);
            }
        }
        known.sort_by_key(|candidate| candidate.missed.len());
        known.truncate(KNOWN_BEAM);
        known
    }

    /// Answers that the parent misses, which a child must mend, mixed with some that it must not spoil.
    fn telling_first(&self, parent: &Candidate<P::Rules>) -> Vec<usize> {
        let given = (0..self.answers.len()).filter(|answer| !parent.missed.contains(answer));
        let mut ranked = Vec::from_iter(parent.missed.iter().copied().zip(0..));
        ranked.extend(given.zip((3..).step_by(2)));
        ranked.sort_by_key(|&(_, rank)| rank);
        ranked.into_iter().map(|(answer, _)| answer).collect()
    }

    /// Adds these answers to a candidate's record, and returns the effort spent.
    fn hold(&self, candidate: &mut Candidate<P::Rules>, answers: &[usize], stops_at_miss: bool) -> u64 {
        let mut effort = Effort::JOB;
        for &index in answers {
            let (case, answer) = &self.answers[index];
            if let Some(predicted) = self.puzzle.predict(case, &candidate.rules, &mut effort)
                && predicted != *answer
            {
                candidate.missed.push(index);
                candidate.loss += MISS
                    + (predicted.abs_diff(*answer).saturating_mul(8 * MISS) / predicted.max(*answer))
                        .min(MISS);
                if stops_at_miss {
                    break;
                }
            }
        }
        Effort::JOB.0 - effort.0
    }
}
