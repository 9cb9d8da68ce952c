//! The wrong dice yut programs.

use super::model::{Model, Piece};
use crate::mistakes::{Catalogue, Suspect};
use crate::yut::{Die, JUDGE_DICE, Square};

/// A mistyped number on the track is looked for up to this.
const MOST_POINTS: u16 = 50;

fn square(label: &str) -> Square {
    Square::all().find(|square| square.label() == label).expect("the label is on the track")
}

fn scoring_squares() -> impl Iterator<Item = Square> {
    Square::all().filter(|square| square.points() > 0)
}

fn are_twins(a: Piece, b: Piece) -> bool {
    a.square.points() == b.square.points() && a.square.points() > 0
}

/// The steps from the start to a square, and from there to the goal, on the first route that holds it.
fn steps_around(square: Square) -> [usize; 2] {
    let steps_on = |turn_at: Square| {
        let next = |&from: &Square| {
            (from != Square::GOAL).then(|| if from == turn_at { from.after(Die::One) } else { from.red() })
        };
        let route: Vec<_> = std::iter::successors(Some(Square::START), next).collect();
        route.iter().position(|&on_way| on_way == square).map(|steps| [steps, route.len() - 1 - steps])
    };
    Square::all().find_map(steps_on).expect("every square is on a route")
}

/// A program that can get stuck may or may not count such a play.
fn stuck_or_not(model: impl Fn() -> Model) -> [Model; 2] {
    [model(), Model { needs_every_die: true, ..model() }]
}

/// A program may or may not count the moving piece, on its old square, among those in the way.
fn itself_or_not(model: impl Fn() -> Model) -> [Model; 2] {
    [model(), Model { blocks_itself: true, ..model() }]
}

pub(super) fn catalogue() -> Catalogue<Model> {
    let mut all = Catalogue::new();
    add_known_mistakes(&mut all);
    add_slips(&mut all);
    add_probes(&mut all);
    add_typos(&mut all);
    all
}

fn add_known_mistakes(all: &mut Catalogue<Model>) {
    let (forty, inner_thirty, inner_28) = (square("40"), square("30'"), square("28'"));
    all.known(
        "squares-known-by-points",
        "Two pieces block each other whenever their squares show the same points. \
         16, 22, 24, 26, 28 and 30 each name two different squares, one on the ring and one inside.",
        itself_or_not(|| Model::also_blocking(are_twins)),
    );
    all.known(
        "thirties-block",
        "The two squares worth 30 block each other. The blue 30 on the ring and the 30 after the centre are different squares.",
        itself_or_not(|| Model::also_blocking(|a, b| are_twins(a, b) && a.square.points() == 30)),
    );
    all.known(
        "blocked-move-passes",
        "A move that is blocked still uses up its die. There is no passing: another piece has to take that die.",
        [false, true].map(|also| Model { blocked_move_passes: true, finished_piece_passes: also, ..Model::default() }),
    );
    all.known(
        "two-forties",
        "The 40 of the ring and the 40 after the centre can each hold a piece. They are one square, where all routes meet.",
        [Model::sharing(move |a, b| a.square == forty && (a.route == Square::START) != (b.route == Square::START))],
    );
    all.known(
        "routes-never-meet",
        "Pieces that came by different routes do not block each other. The routes share one 25, one inner 30, one 35 and one 40.",
        [Model::sharing(|a, b| a.route != b.route), Model::sharing(move |a, b| a.route != b.route && a.square != forty)],
    );
    all.known(
        "inner-thirty-is-blue",
        "A piece on the inner 30 turns as if it stood on the blue one. Only the 30 on the ring is blue: the inner one leads on to 35.",
        itself_or_not(|| Model::with_arrows(|from, is_first| (from == inner_thirty && is_first).then_some(inner_28))),
    );
    all.known(
        "goal-blocks",
        "The goal holds one piece only. Any number of pieces may finish there.",
        stuck_or_not(|| Model::also_blocking(|a, b| a.square == b.square)),
    );
    all.known(
        "square-stays-taken",
        "A square stays marked as taken after its piece has left. It is free again at once, so clear the mark when the piece moves.",
        stuck_or_not(|| Model { sticky: u64::MAX, ..Model::fair() }),
    );
    all.known(
        "greedy",
        "Each die goes to the piece that scores most with it now. Fewer points now can bring more later, so every piece must be tried.",
        [true, false].map(|takes_first| Model { greedy: Some(takes_first), ..Model::default() }),
    );
}

fn add_slips(all: &mut Catalogue<Model>) {
    all.slip(
        "A piece takes the blue arrow when it only passes over a blue square. It does so only when its move begins there.",
        Model::with_arrows(|from, _| from.blue()),
    );
    all.slip(
        "A piece at the goal can be given a die, which is then lost. There is no passing: a piece that is not home has to take it.",
        Model { finished_piece_passes: true, ..Model::default() },
    );
    all.slip(
        "Pieces never block each other. A move may not end on a square that another piece holds, the goal excepted.",
        Model::sharing(|_, _| true),
    );
    all.slip(
        "A piece cannot pass over another. Only the square where its move ends has to be free.",
        Model { cannot_jump: true, ..Model::fair() },
    );
    all.slip(
        "One of the pieces is never moved. Every piece may take any die, so check the loop over them.",
        Model { extra_pieces: -1, ..Model::default() },
    );
    for shared in scoring_squares() {
        let explanation =
            format!("Two pieces can stand on {} at once. No square but the goal holds two.", shared.label());
        all.slip(explanation, Model::sharing(move |arriving, _| arriving.square == shared).at(shared));
    }
}

/// To expose these, a case needs a certain move, square, meeting or number of pieces.
fn add_probes(all: &mut Catalogue<Model>) {
    for origin in Square::all().filter(|&square| square != Square::GOAL) {
        all.probes(Die::ALL.map(|die| Model::fair().with_move(origin, die, None)));
    }
    all.probes(
        scoring_squares().map(|square| Model { sticky: 1 << square.index(), ..Model::fair() }.at(square)),
    );
    all.probes(
        [16, 22, 24, 26, 28]
            .map(|points| Model::also_blocking(move |a, b| are_twins(a, b) && a.square.points() == points)),
    );
    // A program that knows a piece by its route and its step can take these for one square.
    for (one, other) in scoring_squares().flat_map(|a| scoring_squares().map(move |b| (a, b))) {
        let ([gone, to_go], [other_gone, other_to_go]) = (steps_around(one), steps_around(other));
        if one != other && ((to_go == other_to_go && to_go <= 5) || (gone == other_gone && gone <= 7)) {
            all.probes([Model::also_blocking(move |a, b| (a.square, b.square) == (one, other)).at(one)]);
        }
    }
    all.probes((1..JUDGE_DICE).map(|turn| Model { closed_start: Some(turn), ..Model::fair() }));
    all.probes((0..4).map(|piece| Model { never_blocks: Some(piece), ..Model::default() }));
    all.probes([Model { extra_pieces: 1, ..Model::default() }]);
    let routes = ["start", "10", "20", "30"].map(square);
    all.probes(
        routes[2..].iter().map(|&blue| Model::with_arrows(|from, _| from.blue().filter(|_| from == blue))),
    );
    for meeting in ["25", "30'", "35", "40"].map(square) {
        let ways = &routes[usize::from(meeting.points() != 40)..];
        for (index, &one) in ways.iter().enumerate() {
            all.probes(ways[index..].iter().map(|&other| {
                Model::sharing(move |a, b| {
                    a.square == meeting && [(one, other), (other, one)].contains(&(a.route, b.route))
                })
                .at(meeting)
            }));
        }
    }
    // A move into the goal scores nothing, so few best plays need one. A program may keep the piece instead.
    for origin in scoring_squares() {
        let finishing = Die::ALL.into_iter().filter(|&die| origin.after(die) == Square::GOAL);
        all.probes(finishing.map(|die| Model::default().with_move(origin, die, Some(square("40")))));
    }
}

fn add_typos(all: &mut Catalogue<Model>) {
    let mut typo = |explanation: String, is_probe, model| {
        all.add(Suspect { name: None, explanation: Some(explanation), is_probe }, [model]);
    };
    for square in Square::all().filter(|&square| square != Square::START) {
        let (label, right) = (square.label(), square.points());
        for points in (0..=MOST_POINTS).filter(|&points| points != right) {
            let explanation = format!(
                "One number in the track is wrong: square {label} scores {points}. It should score {right}."
            );
            typo(explanation, points + 1 == right, Model::with_points(square, points));
        }
    }
    for from in Square::all().filter(|&square| square != Square::GOAL) {
        for (colour, right) in [("red", Some(from.red())), ("blue", from.blue())] {
            let Some(right) = right else { continue };
            // No answer tells this typo from turning at every blue square: nothing gets past the first.
            let always_turns = |to| from.label() == "10" && from.blue() == Some(to);
            for to in Square::all().filter(|&to| to != right && !always_turns(to)) {
                let [from_label, to_label, right_label] = [from, to, right].map(Square::label);
                let explanation = format!(
                    "One arrow in the track is wrong: the {colour} one from {from_label} leads to {to_label}. It should lead to {right_label}."
                );
                let is_blue = |is_first: bool| is_first && from.blue().is_some();
                let arrow = |square, is_first| {
                    (square == from && is_blue(is_first) == (colour == "blue")).then_some(to)
                };
                typo(explanation, false, Model::with_arrows(arrow).at(from));
            }
        }
    }
}
