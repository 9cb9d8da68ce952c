//! A wrong program as a value.

use crate::message::{Message, message};
use hashbrown::HashSet;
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

/// What a model is in the catalogue for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// A known mistake. Its name is the key of its first claim.
    Known,
    /// A known mistake that so few cases expose that it is seldom why the judge rejects a program.
    Rare,
    /// A change that people make. The chosen cases expose it before the probes.
    Common,
    /// It stands for whatever could go wrong in some part of the puzzle. The chosen cases expose it.
    Probe,
    /// It is only fitted.
    Rival,
    /// One of thousands. A fit takes it first, or as the change that makes it exact.
    Typo,
}

/// A wrong program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Model<R> {
    /// What it plays by.
    pub rules: R,
    /// What is true of it: the whole story first, then the parts that it shares with other models.
    /// One that has none still keeps a program from passing for another.
    pub claims: Vec<Message>,
    #[allow(missing_docs)]
    pub role: Role,
}

impl<R> Model<R> {
    /// The name of the known mistake, if it is one.
    pub fn name(&self) -> Option<&'static str> {
        matches!(self.role, Role::Known | Role::Rare).then(|| self.claims[0].key)
    }

    /// Whether the chosen cases should expose it.
    pub fn is_probe(&self) -> bool {
        !matches!(self.role, Role::Rival | Role::Typo)
    }
}

/// Collects the models of a puzzle. Of two with the same rules, the first stays.
#[derive(Default)]
pub(super) struct Catalogue<R> {
    pub models: Vec<Model<R>>,
    taken: HashSet<R>,
}

impl<R: Rules> Catalogue<R> {
    pub fn add(&mut self, role: Role, claims: &[Message], variants: impl IntoIterator<Item = R>) {
        let new = variants.into_iter().filter(|rules| self.taken.insert(rules.clone()));
        self.models.extend(new.map(|rules| Model { rules, claims: claims.to_vec(), role }));
    }

    pub fn known(&mut self, name: &'static str, variants: impl IntoIterator<Item = R>) {
        self.add(Role::Known, &[message!(name)], variants);
    }

    pub fn probes(&mut self, variants: impl IntoIterator<Item = R>) {
        self.add(Role::Probe, &[], variants);
    }
}
