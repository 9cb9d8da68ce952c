//! The wrong dice yut programs.

use super::Rules;
use crate::message::message;
use crate::mistakes::model::{Catalogue, Model};
use crate::yut::{Die, JUDGE_DICE, Pieces, Square};

/// A mistyped number on the track is looked for up to this.
const MOST_POINTS: i16 = 50;

fn right() -> Rules {
    Rules::default()
}

fn square(label: &str) -> Square {
    Square::all().find(|square| square.label() == label).expect("the label is on the track")
}

fn scoring_squares() -> impl Iterator<Item = Square> {
    Square::all().filter(|square| square.points() > 0)
}

fn twins_blocking(is_among: impl Fn(u16) -> bool) -> Rules {
    Rules::also_blocking(|a, b| a.points() == b.points() && a.points() > 0 && is_among(a.points()))
}

/// The steps from the start to a square, and from there to the goal, on the first route that holds it.
fn steps_around(square: Square) -> [usize; 2] {
    let steps_on = |turn_at: Square| {
        let next = |&from: &Square| (from != Square::GOAL).then(|| from.step(from == turn_at));
        let route: Vec<_> = std::iter::successors(Some(Square::START), next).collect();
        route.iter().position(|&on_way| on_way == square).map(|steps| [steps, route.len() - 1 - steps])
    };
    Square::all().find_map(steps_on).expect("every square is on a route")
}

/// A program that can get stuck may or may not count such a play.
fn stuck_or_not(rules: Rules) -> [Rules; 2] {
    [rules.clone(), Rules { needs_every_die: true, ..rules }]
}

/// A program may or may not count the moving piece, on its old square, among those in the way.
fn itself_or_not(rules: Rules) -> [Rules; 2] {
    [rules.clone(), Rules { blocks_itself: true, ..rules }]
}

pub(super) fn catalogue() -> Vec<Model<Rules>> {
    let mut all = Catalogue::default();
    add_known_mistakes(&mut all);
    add_changes(&mut all);
    add_probes(&mut all);
    add_typos(&mut all);
    all.0
}

fn add_known_mistakes(all: &mut Catalogue<Rules>) {
    let [forty, inner_30, inner_28] = ["40", "30'", "28'"].map(square);
    all.known("squares-known-by-points", itself_or_not(twins_blocking(|_| true)));
    all.known("thirties-block", itself_or_not(twins_blocking(|points| points == 30)));
    let passing =
        |finished_piece_passes| Rules { blocked_move_passes: true, finished_piece_passes, ..right() };
    all.known("blocked-move-passes", [false, true].map(passing));
    all.known("two-forties", [Rules::sharing(|at, a, b| at == forty && (a == 0) != (b == 0))]);
    let apart = |also_on_40| Rules::sharing(|at, a, b| a != b && (also_on_40 || at != forty));
    all.known("routes-never-meet", [true, false].map(apart));
    let turning = Rules::with_arrows(|from, is_first| (from == inner_30 && is_first).then_some(inner_28));
    all.known("inner-thirty-is-blue", itself_or_not(turning));
    all.known("goal-blocks", stuck_or_not(Rules::also_blocking(|a, b| a == b)));
    all.known("square-stays-taken", stuck_or_not(Rules { sticky: u64::MAX, ..right() }));
    all.known("greedy", [true, false].map(|takes_first| Rules { greedy: Some(takes_first), ..right() }));
}

fn add_changes(all: &mut Catalogue<Rules>) {
    all.change(message!("turns-in-passing"), true, [Rules::with_arrows(|from, _| from.blue())]);
    all.change(message!("finished-piece-passes"), true, [Rules { finished_piece_passes: true, ..right() }]);
    all.change(message!("nothing-blocks"), true, [Rules::sharing(|_, _, _| true)]);
    all.change(message!("cannot-jump"), true, [Rules { cannot_jump: true, ..right() }]);
    all.change(message!("piece-never-moved"), true, [Rules { extra_pieces: -1, ..right() }]);
    for shared in scoring_squares() {
        let rules = Rules::sharing(|at, _, _| at == shared);
        all.change(message!("square-shared", square = shared.label()), true, [rules]);
    }
}

/// To expose these, a case needs a certain move, square, meeting or number of pieces.
fn add_probes(all: &mut Catalogue<Rules>) {
    for origin in Square::all().filter(|&square| square != Square::GOAL) {
        all.probes(Die::ALL.map(|die| right().with_move(origin, die, None)));
    }
    all.probes(scoring_squares().map(|square| Rules { sticky: 1 << square.index(), ..right() }));
    all.probes([16, 22, 24, 26, 28].map(|twins| twins_blocking(|points| points == twins)));
    // A program that knows a piece by its route and its step can take these for one square.
    let steps = Vec::from_iter(scoring_squares().map(|square| (square, steps_around(square))));
    for &(one, [gone, to_go]) in &steps {
        for &(other, [other_gone, other_to_go]) in steps.iter().filter(|(other, _)| *other != one) {
            if (to_go == other_to_go && to_go <= 5) || (gone == other_gone && gone <= 7) {
                all.probes([Rules::also_blocking(|a, b| (a, b) == (one, other))]);
            }
        }
    }
    all.probes((1..JUDGE_DICE).map(|turn| Rules { closed_start: Some(turn), ..right() }));
    all.probes((0..Pieces::JUDGE.count()).map(|piece| Rules { never_blocks: Some(piece), ..right() }));
    all.probes([Rules { extra_pieces: 1, ..right() }]);
    all.probes(
        ["20", "30"].map(|blue| Rules::with_arrows(|from, _| from.blue().filter(|_| from.label() == blue))),
    );
    for meeting in ["25", "30'", "35", "40"].map(square) {
        for one in u8::from(meeting.points() != 40)..4 {
            let with =
                |other| Rules::sharing(|at, a, b| at == meeting && (a.min(b), a.max(b)) == (one, other));
            all.probes((one..4).map(with));
        }
    }
    // A move into the goal scores nothing, so few best plays need one. A program may keep the piece instead.
    for origin in scoring_squares() {
        let finishing = Die::ALL.into_iter().filter(|&die| origin.after(die) == Square::GOAL);
        all.probes(finishing.map(|die| right().with_move(origin, die, Some(square("40")))));
    }
}

fn add_typos(all: &mut Catalogue<Rules>) {
    for square in Square::all().filter(|&square| square != Square::START) {
        let due = square.points() as i16;
        for points in (0..=MOST_POINTS).filter(|&points| points != due) {
            let typo = message!("wrong-points", square = square.label(), points = points, right = due);
            all.change(typo, points + 1 == due, [right().with_points(square, points)]);
        }
    }
    for from in Square::all().filter(|&square| square != Square::GOAL) {
        for (colour, due) in [("red", Some(from.red())), ("blue", from.blue())] {
            let Some(due) = due else { continue };
            // No answer tells this typo from turning at every blue square: nothing gets past the first.
            let always_turns = |to| from.label() == "10" && from.blue() == Some(to);
            for to in Square::all().filter(|&to| to != due && !always_turns(to)) {
                let [origin, target, right] = [from, to, due].map(Square::label);
                let typo =
                    message!("wrong-arrow", colour = colour, origin = origin, target = target, right = right);
                let arrow = |square, is_first| (square == from && from.step(is_first) == due).then_some(to);
                all.change(typo, false, [Rules::with_arrows(arrow)]);
            }
        }
    }
}
