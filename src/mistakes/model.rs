//! A wrong program as a value.

use crate::message::{Message, message};
use std::hash::Hash;

/// A record of the rules that a program plays by. Each field defaults to the right rule.
pub trait Rules: Clone + Default + Eq + Hash + Send + Sync {
    /// The changes of both. Where both change one rule, `other` has its way.
    fn and(&self, other: &Self) -> Self;
}

/// One field of [`Rules::and`].
pub(super) fn either<T: PartialEq + Copy>(right: T, one: T, other: T) -> T {
    if other == right { one } else { other }
}

/// One way in which a model differs from the rules. Variants that a learner need not tell apart share it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    /// What to tell the author of such a program.
    pub message: Message,
    /// Whether it is a known mistake, whose name is the key of the message.
    pub is_named: bool,
}

/// A wrong program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Model<R> {
    /// What it plays by.
    pub rules: R,
    /// What can be said of it. One that has nothing to say still keeps a program from passing for another.
    pub changes: Vec<Change>,
    /// Whether the chosen cases should expose it.
    pub is_probe: bool,
}

impl<R> Model<R> {
    pub(super) fn is_named(&self) -> bool {
        self.changes.iter().any(|change| change.is_named)
    }
}

/// Collects the models of a puzzle.
#[derive(Default)]
pub(super) struct Catalogue<R>(pub Vec<Model<R>>);

impl<R> Catalogue<R> {
    fn add(&mut self, change: Option<Change>, is_probe: bool, variants: impl IntoIterator<Item = R>) {
        let model = |rules| Model { rules, changes: Vec::from_iter(change.clone()), is_probe };
        self.0.extend(variants.into_iter().map(model));
    }

    pub fn known(&mut self, name: &'static str, variants: impl IntoIterator<Item = R>) {
        self.add(Some(Change { message: message!(name), is_named: true }), true, variants);
    }

    /// A change without a name, which the chosen cases expose if it `is_probe`.
    pub fn change(&mut self, message: Message, is_probe: bool, variants: impl IntoIterator<Item = R>) {
        self.add(Some(Change { message, is_named: false }), is_probe, variants);
    }

    /// Models that stand for whatever could go wrong in some part of the puzzle.
    pub fn probes(&mut self, variants: impl IntoIterator<Item = R>) {
        self.add(None, true, variants);
    }
}
