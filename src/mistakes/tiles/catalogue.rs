//! The wrong 2048 programs.

use super::rules::{Cut, Dropped, Greed, Rules, Undo};
use super::slide::{LONGEST, Slide, Slip};
use crate::message::{Message, message};
use crate::mistakes::model::{Catalogue, Model, Role, Rules as _};
use crate::tiles::Direction::{self, Down, Up};
use crate::tiles::Tile;

/// The moves that the two problems of the judge allow.
const EASY: isize = 5;
const HARD: isize = 10;

/// The slips that have a sentence, and whether one made in every direction is a known mistake.
const SLIPS: [(&str, &[Slip], Role); 10] = [
    ("merges-twice", &[Slip::MergesAgain, Slip::Cascades], Role::Known),
    ("merges-from-far-end", &[Slip::FromFarEnd], Role::Known),
    ("gap-stops-merge", &[Slip::PairsBeforeSliding], Role::Known),
    ("unequal-pair-is-spent", &[Slip::SpendsUnequal], Role::Known),
    ("merge-leaves-source", &[Slip::LeavesSource, Slip::LeavesTarget], Role::Known),
    ("writes-before-advancing", &[Slip::Overwrites], Role::Known),
    ("slides-one-cell", &[Slip::MovesOneCell], Role::Known),
    ("one-pair-only", &[Slip::OnePairOnly], Role::Common),
    ("leaves-gaps", &[Slip::LeavesGaps], Role::Common),
    ("mirrors-line", &[Slip::Mirrors], Role::Common),
];

fn right() -> Rules {
    Rules::default()
}

fn slipping(slip: Slip, directions: &[Direction]) -> Rules {
    let slips = |way| u32::from(directions.contains(&way)) << slip as u32;
    Rules { slides: Direction::ALL.map(|way| Slide { slips: slips(way), ..Slide::default() }), ..right() }
}

fn everywhere(slip: Slip) -> Rules {
    slipping(slip, &Direction::ALL)
}

fn skipping(direction: Direction, at: u128) -> Rules {
    Rules { skipped_at: Direction::ALL.map(|way| if way == direction { at } else { 0 }), ..right() }
}

fn skipping_pairs(rule: impl Fn(Direction, Direction) -> bool) -> Rules {
    let firsts = |then| Direction::ALL.map(|first| u8::from(rule(first, then)) << first as u8).iter().sum();
    Rules { skipped_after: Direction::ALL.map(firsts), ..right() }
}

fn dropping(dropped: Dropped) -> Rules {
    Rules { dropped: Some(dropped), ..right() }
}

/// Each variant, for each order of directions.
fn in_any_order<const N: usize>(variants: [Rules; N]) -> impl Iterator<Item = Rules> {
    let quadruples =
        (0..256).map(|digits: usize| [0, 2, 4, 6].map(|shift| Direction::ALL[digits >> shift & 3]));
    let orders = quadruples.filter(|order| Direction::ALL.iter().all(|direction| order.contains(direction)));
    orders.flat_map(move |order| variants.clone().map(|rules| Rules { order: Some(order), ..rules }))
}

pub(super) fn catalogue(moves: usize) -> Vec<Model<Rules>> {
    let mut all = Catalogue::default();
    add_known_mistakes(&mut all);
    add_move_counts(&mut all, moves as isize);
    add_changes(&mut all);
    add_probes(&mut all, moves);
    all.models
}

fn add_known_mistakes(all: &mut Catalogue<Rules>) {
    let is_upright = |direction| matches!(direction, Up | Down);
    // Mirroring every line gives the answers of pairing from the far end, so nothing tells them apart.
    for (name, slips, role) in SLIPS.into_iter().filter(|(name, ..)| *name != "mirrors-line") {
        all.add(role, &[message!(name)], slips.iter().copied().map(everywhere));
    }
    all.known("gaps-never-close", [everywhere(Slip::PairsBeforeSliding).and(&everywhere(Slip::LeavesGaps))]);
    all.known("counts-only-merges", [Rules { counts_only_merges: true, ..right() }]);
    all.known("needs-all-moves", [Rules { reads_only_at_end: true, ..dropping(Dropped::Idle) }]);
    all.known("never-repeats-direction", [skipping_pairs(|first, then| first == then)]);
    all.known("always-changes-axis", [skipping_pairs(|first, then| is_upright(first) == is_upright(then))]);
    all.known("skips-quiet-moves", [dropping(Dropped::Quiet(1))]);
    let greeds = [Greed::Merges, Greed::LargestTile].map(|greed| Rules { greed: Some(greed), ..right() });
    all.known("greedy", in_any_order(greeds));
    let cuts = [Cut::NotAhead, Cut::Behind].map(|cut| Rules { cut, ..right() });
    all.known("prunes-by-depth-best", in_any_order(cuts));
    let undos = [Undo::Never, Undo::OnlyDeeperMoves].map(|undo| Rules { undo, ..right() });
    let unrestored = |name| [message!(name), message!("starts-from-leftover")];
    all.add(Role::Known, &unrestored("board-not-restored"), in_any_order(undos));
    let shared = Rules { undo: Undo::FromSharedBackup, ..right() };
    all.add(Role::Known, &unrestored("one-backup-for-all-depths"), in_any_order([shared]));
    all.known("visited-ignores-depth", in_any_order([Rules { cut: Cut::Visited, ..right() }]));
}

fn add_move_counts(all: &mut Catalogue<Rules>, moves: isize) {
    for extra_moves in [1, -1, HARD - EASY, 2, 3, 4, 15, -2, -3, -4, EASY - HARD] {
        let count = moves + extra_moves;
        let (role, claim) = match extra_moves {
            1 => (Role::Known, message!("one-move-too-many")),
            -1 => (Role::Known, message!("one-move-too-few")),
            _ if (moves, count) == (EASY, HARD) => (Role::Known, message!("ten-moves")),
            _ if count == 0 => (Role::Rival, message!("no-move-counts")),
            ..=4 if count >= 0 => (Role::Rival, message!("plays-moves", count = count, limit = moves)),
            ..0 => continue,
            _ => (Role::Rival, message!("too-many-moves")),
        };
        let vaguely = message!(if extra_moves > 0 { "too-many-moves" } else { "too-few-moves" });
        all.add(role, &[claim, vaguely], [Rules { extra_moves, ..right() }]);
    }
    all.add(Role::Rival, &[message!("plays-side-moves")], [Rules { plays_side_moves: true, ..right() }]);
}

/// The loops for the four directions are often copied by hand, and one of them goes wrong.
fn add_changes(all: &mut Catalogue<Rules>) {
    let greatest_row = |reads_only_at_end| Rules { reads_greatest_row: true, reads_only_at_end, ..right() };
    all.add(Role::Common, &[message!("reads-greatest-row")], [true, false].map(greatest_row));
    all.add(Role::Probe, &[message!("merges-past-others")], [everywhere(Slip::MergesPastOthers)]);
    all.probes([everywhere(Slip::FlagLingers)]);
    for direction in Direction::ALL {
        let only = |slip| slipping(slip, &[direction]);
        for (key, slips, _) in SLIPS {
            let claim = message!("one-direction", direction = direction.name(), slip = key);
            all.add(Role::Common, &[claim, amiss(direction)], slips.iter().copied().map(only));
        }
        let never = message!("never-played", direction = direction.name());
        all.add(Role::Common, &[never, amiss(direction)], [skipping(direction, u128::MAX)]);
        let others = [Slip::FlagLingers, Slip::MergesPastOthers, Slip::NeverMerges];
        all.add(Role::Probe, &[amiss(direction)], others.map(only));
    }
}

fn amiss(direction: Direction) -> Message {
    message!("direction-amiss", direction = direction.name())
}

/// To expose these, a case needs a certain direction at a certain time, an edge, a size or a tile.
fn add_probes(all: &mut Catalogue<Rules>, moves: usize) {
    use Dropped::{Echo, Quiet, ThirdAlike, ThirdRepeat};
    use Slip::{
        FromFarEnd, MergesAgain, Overflows, SkipsFarCell, SkipsFirstLine, SkipsLastLine, SkipsWallCell,
    };
    for direction in Direction::ALL {
        all.probes((0..moves.min(10)).map(|number| skipping(direction, 1 << number)));
        all.probes(Direction::ALL.map(|then| skipping_pairs(|a, b| (a, b) == (direction, then))));
        let overlooked = message!("overlooks-wall", wall = format_args!("wall-{}", direction.name()));
        all.add(Role::Probe, &[overlooked], [Rules { overlooks: Some(direction), ..right() }]);
        let from = |from_side| move |slip| Rules { from_side, ..slipping(slip, &[direction]) };
        for side in [0, LONGEST] {
            all.probes(
                [SkipsFirstLine, SkipsLastLine, SkipsWallCell, SkipsFarCell, Overflows].map(from(side)),
            );
        }
        all.probes([MergesAgain, FromFarEnd].map(from(LONGEST)));
    }
    all.probes([ThirdRepeat, Echo, Quiet(2), Quiet(3)].map(dropping));
    all.probes([false, true].map(|grew| dropping(ThirdAlike { grew })));
    let tiles = (1..10 + moves.min(8)).map(|exponent| Tile::new(1 << exponent).expect("a power of two"));
    all.probes(tiles.map(|inert| Rules { slides: [Slide { slips: 0, inert }; 4], ..right() }));
}
