//! The wrong dice yut programs.

use super::rules::{Finish, Rules};
use crate::message::{Message, message};
use crate::mistakes::model::{Catalogue, Model, Role, Rules as _};
use crate::yut::{Die, JUDGE_DICE, Pieces, Square};

/// A mistyped number on the track is looked for up to this.
const MOST_POINTS: i16 = 50;

/// The points that name two squares.
const TWINS: [u16; 6] = [16, 22, 24, 26, 28, 30];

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

fn shared_claim(square: Square) -> Message {
    message!("square-shared", square = square.label())
}

fn twins_claim(points: u16) -> Message {
    message!("twins-block", points = points)
}

fn headed(key: &'static str, parts: impl IntoIterator<Item = Message>) -> Vec<Message> {
    std::iter::once(message!(key)).chain(parts).collect()
}

pub(super) fn catalogue() -> Vec<Model<Rules>> {
    let mut all = Catalogue::default();
    add_known_mistakes(&mut all);
    add_meetings(&mut all);
    add_finishes(&mut all);
    add_changes(&mut all);
    add_probes(&mut all);
    add_typos(&mut all);
    all.models
}

fn add_known_mistakes(all: &mut Catalogue<Rules>) {
    let [inner_30, inner_28] = ["30'", "28'"].map(square);
    let by_points = headed("squares-known-by-points", TWINS.map(twins_claim));
    all.add(Role::Known, &by_points, itself_or_not(twins_blocking(|_| true)));
    let thirties = itself_or_not(twins_blocking(|points| points == 30));
    all.add(Role::Known, &headed("thirties-block", [twins_claim(30)]), thirties);
    let passing =
        |finished_piece_passes| Rules { blocked_move_passes: true, finished_piece_passes, ..right() };
    all.known("blocked-move-passes", [false, true].map(passing));
    let turning = Rules::with_arrows(|from, is_first| (from == inner_30 && is_first).then_some(inner_28));
    all.known("inner-thirty-is-blue", itself_or_not(turning));
    all.known("square-stays-taken", stuck_or_not(Rules { sticky: u64::MAX, ..right() }));
    all.known("greedy", [true, false].map(|takes_first| Rules { greedy: Some(takes_first), ..right() }));
    all.known("nothing-blocks", [Rules::sharing(|_, _, _| true)]);
    for (blue, role) in [("30", Role::Known), ("20", Role::Common), ("10", Role::Common)] {
        let straight_on = Rules::with_arrows(|from, _| (from == square(blue)).then(|| from.red()));
        all.add(role, &[message!("misses-shortcut", square = blue)], [straight_on]);
    }
}

/// A program that knows a piece by its route has to list the squares that routes share.
fn add_meetings(all: &mut Catalogue<Rules>) {
    let meetings = ["25", "30'", "35", "40"].map(square);
    let forty = meetings[3];
    let two_forties = Rules::sharing(|at, a, b| at == forty && (a == 0) != (b == 0));
    all.add(Role::Known, &headed("two-forties", [shared_claim(forty)]), [two_forties]);
    for subset in 1..16 {
        let missed = Vec::from_iter((0..4).filter(|bit| subset >> bit & 1 == 1).map(|bit| meetings[bit]));
        let parts = missed.iter().copied().map(shared_claim);
        let labels = Vec::from_iter(missed.iter().map(|square| square.label()));
        let some = message!("square-shared", square = labels.join(", "));
        let (role, claim) = match labels[..] {
            ["25", "30'", "35", ..] => (Role::Known, message!("routes-never-meet")),
            ["30'"] => (Role::Known, message!("inner-thirty-shared")),
            ["30'", "35"] => (Role::Known, message!("last-stretch-shared")),
            _ => (Role::Rival, some.clone()),
        };
        let apart = Rules::sharing(|at, a, b| a != b && missed.contains(&at));
        all.add(role, &Vec::from_iter([claim].into_iter().chain(parts.clone())), [apart]);
        let claims = Vec::from_iter([some].into_iter().chain(parts));
        for route in 1..4 {
            let aloof = |at, a, b| missed.contains(&at) && (a == route) != (b == route);
            all.add(Role::Rival, &claims, [Rules::sharing(aloof)]);
        }
        all.add(
            Role::Rival,
            &claims,
            (missed.len() > 1).then(|| Rules::sharing(|at, _, _| missed.contains(&at))),
        );
    }
    for meeting in meetings {
        for one in u8::from(meeting != forty)..4 {
            let with =
                |other| Rules::sharing(|at, a, b| at == meeting && (a.min(b), a.max(b)) == (one, other));
            all.add(Role::Probe, &[shared_claim(meeting)], (one..4).map(with));
        }
    }
}

fn add_finishes(all: &mut Catalogue<Rules>) {
    let passing = Rules { finished_piece_passes: true, ..right() };
    all.add(Role::Rare, &[message!("finished-piece-passes")], [passing]);
    let (claims, blocking) = ([message!("goal-blocks")], Rules::also_blocking(|a, b| a == b));
    all.add(Role::Rare, &claims, stuck_or_not(blocking.clone()));
    for blocked_finish in [Finish::Any, Finish::Exact, Finish::AsFar] {
        let rules = Rules { blocked_finish, ..blocking.clone() };
        let by_route = rules.and(&Rules::sharing(|at, a, b| at == Square::GOAL && a != b));
        // Few games need a second piece to land exactly on the goal, so one is sought.
        let role = if blocked_finish == Finish::Exact { Role::Probe } else { Role::Rival };
        all.add(role, &claims, [rules, by_route].into_iter().flat_map(stuck_or_not));
    }
    let refusing = |is_exact: bool| {
        let mut rules = right();
        for origin in scoring_squares() {
            let finishing = Die::ALL.into_iter().filter(|&die| origin.after(die) == Square::GOAL);
            for (_, die) in finishing.enumerate().filter(|&(beyond, _)| (beyond == 0) == is_exact) {
                rules = rules.with_move(origin, die, None);
            }
        }
        rules
    };
    let refused = |key| headed(key, [message!("finish-refused")]);
    all.add(Role::Known, &refused("exact-goal-refused"), stuck_or_not(refusing(true)));
    all.add(Role::Rival, &refused("needs-exact-goal"), stuck_or_not(refusing(false)));
    all.add(Role::Rival, &refused("never-finishes"), stuck_or_not(refusing(false).and(&refusing(true))));
}

fn add_changes(all: &mut Catalogue<Rules>) {
    all.add(Role::Common, &[message!("turns-in-passing")], [Rules::with_arrows(|from, _| from.blue())]);
    all.add(Role::Common, &[message!("cannot-jump")], [Rules { cannot_jump: true, ..right() }]);
    all.add(Role::Common, &[message!("piece-never-moved")], [Rules { extra_pieces: -1, ..right() }]);
    all.add(Role::Probe, &[message!("piece-too-many")], [Rules { extra_pieces: 1, ..right() }]);
    all.add(Role::Rival, &[message!("last-die-unplayed")], [Rules { unplayed_dice: 1, ..right() }]);
    all.add(Role::Rival, &[message!("needs-every-die")], [Rules { needs_every_die: true, ..right() }]);
    for shared in scoring_squares() {
        all.add(Role::Common, &[shared_claim(shared)], [Rules::sharing(|at, _, _| at == shared)]);
        let stays = message!("one-square-stays-taken", square = shared.label());
        all.add(Role::Probe, &[stays], [Rules { sticky: 1 << shared.index(), ..right() }]);
        let stuck = Die::ALL.into_iter().fold(right(), |rules, die| rules.with_move(shared, die, None));
        all.add(Role::Rival, &[message!("never-leaves", square = shared.label())], stuck_or_not(stuck));
    }
    for twins in TWINS {
        all.add(Role::Probe, &[twins_claim(twins)], [twins_blocking(|points| points == twins)]);
        let others = TWINS.into_iter().filter(|&points| points != twins).map(twins_claim);
        all.add(Role::Rival, &headed("some-twins-block", others), [twins_blocking(|points| points != twins)]);
    }
    for blue in ["20", "30"] {
        let turning = Rules::with_arrows(|from, _| from.blue().filter(|_| from.label() == blue));
        all.add(Role::Probe, &[message!("turns-passing-one", square = blue)], [turning]);
    }
}

/// To expose these, a case needs a certain move, square, meeting or number of pieces.
fn add_probes(all: &mut Catalogue<Rules>) {
    for origin in Square::all().filter(|&square| square != Square::GOAL) {
        for die in Die::ALL {
            let missing = message!("move-missing", origin = origin.label(), die = die.face());
            all.add(Role::Probe, &[missing, amiss(origin, die)], [right().with_move(origin, die, None)]);
        }
    }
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
    // A move into the goal scores nothing, so few best plays need one. A program may keep the piece instead.
    for origin in scoring_squares() {
        let finishing = Die::ALL.into_iter().filter(|&die| origin.after(die) == Square::GOAL);
        finishing.for_each(|die| add_wrong_move(all, Role::Probe, origin, die, square("40")));
    }
}

fn add_typos(all: &mut Catalogue<Rules>) {
    for square in Square::all().filter(|&square| square != Square::START) {
        let due = square.points() as i16;
        for points in (0..=MOST_POINTS).filter(|&points| points != due) {
            let typo = message!("wrong-points", square = square.label(), points = points, right = due);
            all.add(
                if points + 1 == due { Role::Probe } else { Role::Typo },
                &[typo],
                [right().with_points(square, points)],
            );
        }
    }
    for from in Square::all().filter(|&square| square != Square::GOAL) {
        for (colour, due) in [("red", Some(from.red())), ("blue", from.blue())] {
            let Some(due) = due else { continue };
            // No answer tells this typo from turning at every blue square: nothing gets past the first.
            let always_turns = |to| from.label() == "10" && from.blue() == Some(to);
            for to in Square::all().filter(|&to| to != due && !always_turns(to)) {
                let [origin, target, right] = [from, to, due].map(Square::label);
                // A square that scores nothing gives much the same answers as the start.
                let key = if target == Square::START.label() { "arrow-amiss" } else { "wrong-arrow" };
                let typo = message!(key, colour = colour, origin = origin, target = target, right = right);
                let arrow = |square, is_first| (square == from && from.step(is_first) == due).then_some(to);
                all.add(Role::Typo, &[typo], [Rules::with_arrows(arrow)]);
            }
        }
        for die in Die::ALL {
            let due = from.after(die);
            let is_near = |to: &Square| to.red() == due || *to == due.red() || *to == Square::GOAL;
            for to in Square::all().filter(|to| *to != due && (is_near(to) || to.points() == due.points())) {
                add_wrong_move(all, Role::Typo, from, die, to);
            }
        }
    }
}

fn amiss(origin: Square, die: Die) -> Message {
    message!("move-amiss", origin = origin.label(), die = die.face(), right = origin.after(die).label())
}

fn add_wrong_move(all: &mut Catalogue<Rules>, role: Role, origin: Square, die: Die, target: Square) {
    all.add(role, &[amiss(origin, die)], [right().with_move(origin, die, Some(target))]);
}
