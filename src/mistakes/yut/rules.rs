//! The rules of dice yut as a program may have understood them.

use crate::mistakes::model::{self, either};
use crate::yut::{Die, SQUARES, Square};
use std::array::from_fn;
use std::sync::LazyLock;

/// A piece, and its route: 0 for the ring, or 1 to 3 for the shortcut from 10, 20 or 30.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub square: Square,
    pub route: u8,
    /// How many steps of its last die were left over at the goal, where the rules care.
    pub beyond: u8,
}

/// Which finishing moves a piece at the goal is in the way of, if it is in the way at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Finish {
    Any,
    Exact,
    /// Those that go as far past the goal as its own did.
    AsFar,
}

/// The right rules by default. Arrays are indexed by square.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// Where each die leads. `None` is a move that the program does not make.
    pub(super) targets: [[Option<Square>; Die::ALL.len()]; SQUARES],
    pub(super) points: [i16; SQUARES],
    /// A bit for each square whose piece keeps another from ending here.
    pub(super) blockers: [u64; SQUARES],
    /// A bit for each pair of routes whose pieces can stand here together.
    pub(super) shared: [u16; SQUARES],
    /// This piece, counted in the order of leaving the start, is in nobody's way.
    pub(super) never_blocks: Option<usize>,
    /// A bit for each square that stays taken once a piece has left it.
    pub(super) sticky: u64,
    pub(super) blocked_finish: Finish,
    pub(super) unplayed_dice: usize,
    pub(super) blocked_move_passes: bool,
    pub(super) finished_piece_passes: bool,
    pub(super) cannot_jump: bool,
    /// A piece is in its own way if its move ends where the program believes it stands.
    pub(super) blocks_itself: bool,
    /// A play that gets stuck does not count.
    pub(super) needs_every_die: bool,
    /// Takes the most points now: on a tie with the first piece if true, and else with the last.
    pub(super) greedy: Option<bool>,
    pub(super) extra_pieces: isize,
    /// No piece leaves the start with this die, counted from 0.
    pub(super) closed_start: Option<usize>,
}

fn by_square<T>(value: impl Fn(Square) -> T) -> [T; SQUARES] {
    let mut squares = Square::all();
    from_fn(|_| value(squares.next().expect("there is one for each index")))
}

pub(super) static RIGHT: LazyLock<Rules> = LazyLock::new(|| Rules {
    targets: by_square(|square| Die::ALL.map(|die| Some(square.after(die)))),
    points: by_square(|square| square.points() as i16),
    blockers: by_square(|square| u64::from(square != Square::GOAL) << square.index()),
    shared: [0; SQUARES],
    never_blocks: None,
    sticky: 0,
    blocked_finish: Finish::Any,
    unplayed_dice: 0,
    blocked_move_passes: false,
    finished_piece_passes: false,
    cannot_jump: false,
    blocks_itself: false,
    needs_every_die: false,
    greedy: None,
    extra_pieces: 0,
    closed_start: None,
});

impl Default for Rules {
    fn default() -> Self {
        RIGHT.clone()
    }
}

impl model::Rules for Rules {
    fn and(&self, other: &Self) -> Self {
        let right = &*RIGHT;
        Self {
            targets: from_fn(|i| {
                from_fn(|die| either(right.targets[i][die], self.targets[i][die], other.targets[i][die]))
            }),
            points: from_fn(|i| either(right.points[i], self.points[i], other.points[i])),
            blockers: from_fn(|i| self.blockers[i] | other.blockers[i]),
            shared: from_fn(|i| self.shared[i] | other.shared[i]),
            never_blocks: other.never_blocks.or(self.never_blocks),
            sticky: self.sticky | other.sticky,
            blocked_finish: either(Finish::Any, self.blocked_finish, other.blocked_finish),
            unplayed_dice: self.unplayed_dice.max(other.unplayed_dice),
            blocked_move_passes: self.blocked_move_passes || other.blocked_move_passes,
            finished_piece_passes: self.finished_piece_passes || other.finished_piece_passes,
            cannot_jump: self.cannot_jump || other.cannot_jump,
            blocks_itself: self.blocks_itself || other.blocks_itself,
            needs_every_die: self.needs_every_die || other.needs_every_die,
            greedy: other.greedy.or(self.greedy),
            extra_pieces: either(0, self.extra_pieces, other.extra_pieces),
            closed_start: other.closed_start.or(self.closed_start),
        }
    }
}

impl Rules {
    /// `rule(arriving, standing)` picks squares that block each other, besides those that really do.
    pub(super) fn also_blocking(rule: impl Fn(Square, Square) -> bool) -> Self {
        let added =
            |square| Square::all().map(|other| u64::from(rule(square, other)) << other.index()).sum::<u64>();
        Self {
            blockers: by_square(|square| RIGHT.blockers[square.index()] | added(square)),
            ..Self::default()
        }
    }

    /// `rule(square, route, other_route)` picks pieces that may stand together.
    pub(super) fn sharing(rule: impl Fn(Square, u8, u8) -> bool) -> Self {
        let pairs = |square| (0..16).map(|pair| u16::from(rule(square, pair / 4, pair % 4)) << pair).sum();
        Self { shared: by_square(pairs), ..Self::default() }
    }

    /// `arrow(square, is_first_step)` overrides the step from a square.
    pub(super) fn with_arrows(arrow: impl Fn(Square, bool) -> Option<Square>) -> Self {
        let targets = by_square(|mut square| {
            from_fn(|steps| {
                square = arrow(square, steps == 0).unwrap_or(square.step(steps == 0));
                Some(square)
            })
        });
        Self { targets, ..Self::default() }
    }

    pub(super) fn with_points(mut self, square: Square, points: i16) -> Self {
        self.points[square.index()] = points;
        self
    }

    pub(super) fn with_move(mut self, origin: Square, die: Die, target: Option<Square>) -> Self {
        self.targets[origin.index()][die as usize] = target;
        self
    }

    /// Whether it only makes legal moves and never overrates one, so that it cannot beat the right answer.
    pub(super) fn plays_fair(&self) -> bool {
        let mut targets = self.targets.as_flattened().iter().zip(RIGHT.targets.as_flattened());
        !(self.blocked_move_passes || self.finished_piece_passes || self.never_blocks.is_some())
            && self.extra_pieces <= 0
            && self.shared == RIGHT.shared
            && self.points.iter().zip(&RIGHT.points).all(|(changed, right)| changed <= right)
            && targets.all(|(changed, right)| changed.is_none() || changed == right)
    }

    /// The squares whose rules are changed. Pieces must come to one before that can show.
    pub(super) fn changed_squares(&self) -> Vec<Square> {
        let at = |rules: &Self, i: usize| {
            (rules.targets[i], rules.points[i], rules.blockers[i], rules.shared[i], rules.sticky >> i & 1)
        };
        Square::all().filter(|square| at(self, square.index()) != at(&RIGHT, square.index())).collect()
    }

    /// What becomes of a piece that takes a die, or `None` if it may not. A pass leaves it as it is.
    /// `left` has a bit for each square that a piece has left.
    pub(super) fn play(&self, pieces: &[Piece], left: u64, mover: usize, die: Die) -> Option<(Piece, i16)> {
        let piece = pieces[mover];
        if piece.square == Square::GOAL {
            return self.finished_piece_passes.then_some((piece, 0));
        }
        let targets = &self.targets[piece.square.index()];
        let route =
            if piece.square.blue().is_some() { piece.square.points() as u8 / 10 } else { piece.route };
        let square = targets[die as usize]?;
        let beyond = match self.blocked_finish {
            Finish::Any => 0,
            _ => targets[..die as usize].iter().filter(|&&on_way| on_way == Some(Square::GOAL)).count() as u8,
        };
        let is_taken = |square: Square| {
            let blocks = |standing: &Piece| {
                self.blockers[square.index()] >> standing.square.index() & 1 == 1
                    && beyond == if self.blocked_finish == Finish::AsFar { standing.beyond } else { 0 }
                    && (standing.square != square
                        || self.shared[square.index()] >> (4 * route + standing.route) & 1 == 0)
            };
            let counts = |other| (other != mover || self.blocks_itself) && Some(other) != self.never_blocks;
            (left & self.sticky) >> square.index() & 1 == 1
                || pieces.iter().enumerate().any(|(other, standing)| blocks(standing) && counts(other))
        };
        if is_taken(square)
            || (self.cannot_jump && targets[..die as usize].iter().flatten().any(|&on_way| is_taken(on_way)))
        {
            return self.blocked_move_passes.then_some((piece, 0));
        }
        Some((Piece { square, route, beyond }, self.points[square.index()]))
    }
}
