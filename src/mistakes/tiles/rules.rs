//! The rules of 2048, and of searching it, as a program may have understood them.

use super::slide::{Slide, Slip};
use crate::mistakes::model::{self, either};
use crate::tiles::{Direction, Tile};
use std::array::from_fn;

/// The order in which a program tries the directions.
pub(super) type Order = [Direction; 4];

/// A move, as a rule for skipping moves sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Played {
    /// Its place in the line, from 0.
    pub number: usize,
    pub direction: Direction,
    pub merged: bool,
    /// Whether the largest tile grew.
    pub grew: bool,
}

/// A kind of move that a program does not follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Dropped {
    /// It changes nothing.
    Idle,
    /// It merges nothing, and nor did the moves before it, this many in all.
    Quiet(usize),
    ThirdRepeat,
    /// It has the direction of the last move but one.
    Echo,
    /// It is the third in a row in which the largest tile grew, or did not.
    ThirdAlike {
        grew: bool,
    },
}

/// What a program that tries only one move wants most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Greed {
    Merges,
    LargestTile,
}

/// When a move is taken back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Undo {
    #[default]
    Always,
    /// The calls below work on a copy, but the next direction starts from this one's result.
    OnlyDeeperMoves,
    /// From one backup for all depths, which is only still intact at the last move.
    FromSharedBackup,
    Never,
}

/// When a branch is cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Cut {
    #[default]
    Never,
    /// Its largest tile is behind the best seen after as many moves.
    Behind,
    NotAhead,
    /// Its board was seen before, even with fewer moves left.
    Visited,
}

/// The right rules by default. Arrays are indexed by direction.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) slides: [Slide; 4],
    /// Smaller boards slide by the rules.
    pub(super) from_side: usize,
    pub(super) extra_moves: isize,
    /// It plays as many moves as the board has rows.
    pub(super) plays_side_moves: bool,
    /// A bit for each move, from the first, at which the direction is not played.
    pub(super) skipped_at: [u128; 4],
    /// A bit for each direction after which it is not played.
    pub(super) skipped_after: [u8; 4],
    pub(super) dropped: Option<Dropped>,
    pub(super) greed: Option<Greed>,
    pub(super) undo: Undo,
    pub(super) cut: Cut,
    /// Only set where it matters.
    pub(super) order: Option<Order>,
    pub(super) counts_only_merges: bool,
    pub(super) reads_only_at_end: bool,
    /// Only the row that sorts last is read.
    pub(super) reads_greatest_row: bool,
    /// The largest tile is not looked for along this wall.
    pub(super) overlooks: Option<Direction>,
}

impl model::Rules for Rules {
    fn and(&self, other: &Self) -> Self {
        Self {
            slides: from_fn(|way| Slide {
                slips: self.slides[way].slips | other.slides[way].slips,
                inert: either(Tile::EMPTY, self.slides[way].inert, other.slides[way].inert),
            }),
            from_side: self.from_side.max(other.from_side),
            extra_moves: either(0, self.extra_moves, other.extra_moves),
            plays_side_moves: self.plays_side_moves || other.plays_side_moves,
            skipped_at: from_fn(|way| self.skipped_at[way] | other.skipped_at[way]),
            skipped_after: from_fn(|way| self.skipped_after[way] | other.skipped_after[way]),
            dropped: other.dropped.or(self.dropped),
            greed: other.greed.or(self.greed),
            undo: either(Undo::Always, self.undo, other.undo),
            cut: either(Cut::Never, self.cut, other.cut),
            order: other.order.or(self.order),
            counts_only_merges: self.counts_only_merges || other.counts_only_merges,
            reads_only_at_end: self.reads_only_at_end || other.reads_only_at_end,
            reads_greatest_row: self.reads_greatest_row || other.reads_greatest_row,
            overlooks: other.overlooks.or(self.overlooks),
        }
    }
}

impl Rules {
    pub(super) fn slide(&self, side: usize, direction: Direction) -> Slide {
        if side >= self.from_side { self.slides[direction as usize] } else { Slide::default() }
    }

    /// Whether the last of up to three moves is not followed.
    pub(super) fn skips(&self, line: &[Played], is_idle: impl FnOnce() -> bool) -> bool {
        let [earlier @ .., last] = line else { return false };
        let way = last.direction as usize;
        let is_dropped = |dropped| match dropped {
            Dropped::Idle => is_idle(),
            Dropped::Quiet(count) => line.iter().rev().take_while(|played| !played.merged).count() >= count,
            Dropped::ThirdRepeat => {
                line.len() == 3 && line.iter().all(|other| other.direction == last.direction)
            }
            Dropped::Echo => line.len() == 3 && line[0].direction == last.direction,
            Dropped::ThirdAlike { grew } => line.len() == 3 && line.iter().all(|played| played.grew == grew),
        };
        self.skipped_at[way] >> last.number.min(127) & 1 == 1
            || earlier.last().is_some_and(|before| self.skipped_after[way] >> before.direction as u8 & 1 == 1)
            || self.dropped.is_some_and(is_dropped)
    }

    pub(super) fn changes_only_slides(&self) -> bool {
        *self == Self { slides: self.slides, from_side: self.from_side, ..Self::default() }
    }

    /// Every field is named here, so that a new one cannot be left out of what the solver relies on.
    #[inline]
    pub(super) fn traits(&self) -> Traits {
        let Self {
            slides,
            extra_moves,
            plays_side_moves,
            skipped_after,
            dropped,
            undo,
            cut,
            from_side: _,
            skipped_at: _,
            greed: _,
            order: _,
            counts_only_merges: _,
            reads_only_at_end: _,
            reads_greatest_row: _,
            overlooks: _,
        } = self;
        let merges_again = |slide: &Slide| slide.has(Slip::MergesAgain) || slide.has(Slip::Cascades);
        let counts_too_few = *extra_moves > 0 || *plays_side_moves;
        Traits {
            looks_back: *skipped_after != [0; 4] || dropped.is_some_and(|dropped| dropped != Dropped::Idle),
            plays_fair: *slides == [Slide::default(); 4] && *undo == Undo::Always && !counts_too_few,
            outruns_moves: *undo != Undo::Always || slides.iter().any(merges_again),
            links_branches: *cut != Cut::Never || matches!(undo, Undo::Never | Undo::FromSharedBackup),
        }
    }
}

/// What decides which shortcuts a solver may take with some rules.
pub(super) struct Traits {
    /// Earlier moves decide what is skipped.
    pub looks_back: bool,
    /// The program only plays legal lines, so it cannot beat the right answer.
    pub plays_fair: bool,
    /// A tile can double more than once for each move that the search counts.
    pub outruns_moves: bool,
    /// What happens in one branch changes what happens in a later one.
    pub links_branches: bool,
}
