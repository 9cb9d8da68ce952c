//! Branch and bound, for short games.
//!
//! 1. Bound what every piece's move can lead to, and stack the moves with the highest bound on top.
//! 2. Take moves off the stack until one may beat the best score, play it, and go to 1.
//!
//! A mispredicted branch costs as much as all the arithmetic of a turn, so every piece is worked out, legal or
//! not, and the moves are sorted and stacked without branches.

use super::bound::{self, PRICES, Profits};
use super::rules::Pieces;
use super::track::{Die, SQUARES, Square};
use fearless_simd::{Level, dispatch, i16x8, prelude::*};

/// The most dice that this search takes. Its cost grows exponentially with them.
pub(super) const MOST_DICE: usize = 12;

/// A move in one word, so that moves sort by their bound, then by their origin. An illegal one is negative.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Move(i32);

// Each of these has a field of 4, 3 or 6 bits.
const _: () = assert!(MOST_DICE <= 16 && Pieces::MAX <= 8 && SQUARES <= 64);

impl Move {
    const ILLEGAL: Self = Self(-1);

    #[inline(always)]
    fn new(bound: i32, origin: Square, target: Square, piece: usize, turn: usize) -> Self {
        Self(bound << 19 | (origin.index() << 13 | target.index() << 7 | piece << 4 | turn) as i32)
    }

    fn bound(self) -> i32 {
        self.0 >> 19
    }

    fn origin(self) -> Square {
        Square((self.0 >> 13 & 63) as u8)
    }

    fn target(self) -> Square {
        Square((self.0 >> 7 & 63) as u8)
    }

    fn piece(self) -> usize {
        self.0 as usize >> 4 & 7
    }

    fn turn(self) -> usize {
        self.0 as usize & 15
    }
}

/// How things stand before a turn.
#[derive(Clone, Copy)]
struct State {
    /// A byte for each piece. In an array, a changed byte would stall the next read of them all.
    squares: u64,
    /// A bit for each square that blocks.
    taken: u64,
    score: i32,
}

impl State {
    fn new(squares: &[Square]) -> Self {
        // Pieces that do not exist are as good as home.
        let bytes = std::array::from_fn(|piece| squares.get(piece).unwrap_or(&Square::GOAL).0);
        let taken = squares.iter().fold(0, |taken, &square| taken | bit(square));
        Self { squares: u64::from_le_bytes(bytes), taken, score: 0 }
    }

    fn square(self, piece: usize) -> Square {
        Square((self.squares >> (8 * piece)) as u8)
    }

    #[inline(always)]
    fn after(self, played: Move) -> Self {
        let (origin, target) = (played.origin(), played.target());
        Self {
            squares: self.squares ^ u64::from(origin.0 ^ target.0) << (8 * played.piece()),
            taken: self.taken & !bit(origin) | bit(target),
            score: self.score + i32::from(target.points()),
        }
    }
}

/// The goal is never taken.
#[inline(always)]
fn bit(square: Square) -> u64 {
    1 << square.index() & !(1 << Square::GOAL.index())
}

/// The highest score from where the pieces stand, and where each turn of a play that reaches it begins.
/// An unplayed die has the goal.
pub(super) fn solve(dice: &[Die], squares: &[Square]) -> (u16, [Square; MOST_DICE]) {
    let Some(later) = dice.get(1..) else { return (0, [Square::GOAL; MOST_DICE]) };
    // By turn, what a lone piece can gain from the later dice.
    let mut profits = [[[0; 8]; SQUARES]; MOST_DICE];
    dispatch!(Level::new(), simd => {
        bound::fill(&mut profits, later, #[inline(always)] |square, die| Some((square.after(die), square.gain(die))));
        if squares.len() <= 4 {
            search::<_, 4>(simd, dice, &profits, State::new(squares))
        } else {
            search::<_, { Pieces::MAX }>(simd, dice, &profits, State::new(squares))
        }
    })
}

#[inline(always)]
fn search<S: Simd, const PIECES: usize>(
    simd: S,
    dice: &[Die],
    profits: &[Profits; MOST_DICE],
    start: State,
) -> (u16, [Square; MOST_DICE]) {
    let (mut states, mut line) = ([start; MOST_DICE], [Square::GOAL; MOST_DICE]);
    let (mut stack, mut height) = ([Move::ILLEGAL; MOST_DICE * Pieces::MAX], 0);
    let (mut best, mut best_line) = (-1, line);
    let (mut state, mut turn) = (start, 0);
    loop {
        states[turn] = state;
        let moves = ranked_moves::<S, PIECES>(simd, state, dice, turn, &profits[turn]);
        let mut next = moves[0];
        // With no die to follow the bound is the score, and with no legal move all pieces are home.
        if turn + 1 == dice.len() || next == Move::ILLEGAL {
            if state.score.max(next.bound()) > best {
                (best, best_line) = (state.score.max(next.bound()), line);
                best_line[turn..].fill(Square::GOAL);
                if next != Move::ILLEGAL {
                    best_line[turn] = next.origin();
                }
            }
        } else {
            for &waiting in moves[1..].iter().rev() {
                stack[height] = waiting;
                height += usize::from(waiting.bound() > best);
            }
        }
        while next.bound() <= best {
            let Some(below) = height.checked_sub(1) else { return (best as u16, best_line) };
            (next, height) = (stack[below], below);
            (state, turn) = (states[next.turn()], next.turn());
        }
        line[turn] = next.origin();
        (state, turn) = (state.after(next), turn + 1);
    }
}

/// The move of each piece, the highest bound first. `profits` are those after this turn.
#[inline(always)]
fn ranked_moves<S: Simd, const PIECES: usize>(
    simd: S,
    state: State,
    dice: &[Die],
    turn: usize,
    profits: &Profits,
) -> [Move; PIECES] {
    let (die, dice_left) = (dice[turn], dice.len() - turn - 1);
    let mut standing = i16x8::load_array(simd, PRICES) * dice_left as i16;
    for piece in 0..PIECES {
        standing += i16x8::load_array_ref(simd, &profits[state.square(piece).index()]);
    }
    let (mut moves, mut tried) = ([Move::ILLEGAL; PIECES], 1_u64 << Square::GOAL.index());
    for (piece, slot) in moves.iter_mut().enumerate() {
        let origin = state.square(piece);
        let target = origin.after(die);
        let left = i16x8::load_array_ref(simd, &profits[origin.index()]);
        let bounds = standing - left + i16x8::load_array_ref(simd, &profits[target.index()]);
        // No bound is negative, and x86 has an instruction for the least of unsigned numbers.
        let bound =
            state.score + i32::from(origin.gain(die)) + i32::from(bounds.cast_unsigned().reduce_min());
        // Of the pieces on the start, only the first moves.
        let is_illegal = (state.taken >> target.index() | tried >> origin.index()) & 1;
        tried |= 1 << origin.index();
        *slot = Move(Move::new(bound, origin, target, piece, turn).0 | -(is_illegal as i32));
    }
    for sorted in 1..PIECES {
        for place in (0..sorted).rev() {
            let (first, second) = (moves[place].0, moves[place + 1].0);
            (moves[place], moves[place + 1]) = (Move(first.max(second)), Move(first.min(second)));
        }
    }
    moves
}
