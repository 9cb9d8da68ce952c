//! The wrong 2048 programs.

use super::rules::{Cut, Dropped, Greed, Order, Rules, Undo};
use super::slide::{LONGEST, Slide, Slip};
use crate::message::message;
use crate::mistakes::model::{Catalogue, Model};
use crate::tiles::Direction::{self, Down, Left, Right, Up};
use crate::tiles::Tile;

const USUAL_ORDERS: [Order; 3] = [[Up, Down, Left, Right], [Left, Right, Up, Down], [Right, Down, Left, Up]];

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
    add_changes(&mut all);
    add_probes(&mut all, moves);
    all.0
}

fn add_known_mistakes(all: &mut Catalogue<Rules>) {
    let is_upright = |direction| matches!(direction, Up | Down);
    all.known("merges-twice", [Slip::MergesAgain, Slip::Cascades].map(everywhere));
    all.known("merges-from-far-end", [everywhere(Slip::FromFarEnd)]);
    all.known("gap-stops-merge", [everywhere(Slip::PairsBeforeSliding)]);
    all.known("counts-only-merges", [Rules { counts_only_merges: true, ..right() }]);
    all.known("needs-all-moves", [Rules { reads_only_at_end: true, ..dropping(Dropped::Idle) }]);
    all.known("never-repeats-direction", [skipping_pairs(|first, then| first == then)]);
    all.known("always-changes-axis", [skipping_pairs(|first, then| is_upright(first) == is_upright(then))]);
    all.known("one-move-too-many", [Rules { extra_moves: 1, ..right() }]);
    all.known("one-move-too-few", [Rules { extra_moves: -1, ..right() }]);
    all.known("skips-quiet-moves", [dropping(Dropped::Quiet(1))]);
    let greeds = [Greed::Merges, Greed::LargestTile].map(|greed| Rules { greed: Some(greed), ..right() });
    all.known("greedy", in_any_order(greeds));
    let cuts = [Cut::NotAhead, Cut::Behind].map(|cut| Rules { cut, ..right() });
    all.known("prunes-by-depth-best", in_any_order(cuts));
    let undos = [Undo::Never, Undo::OnlyDeeperMoves].map(|undo| Rules { undo, ..right() });
    all.known("board-not-restored", in_any_order(undos));
}

/// The loops for the four directions are often copied by hand, and one of them goes wrong.
fn add_changes(all: &mut Catalogue<Rules>) {
    all.change(message!("one-pair-only"), true, [everywhere(Slip::OnePairOnly)]);
    all.change(message!("leaves-gaps"), true, [everywhere(Slip::LeavesGaps)]);
    let greatest_row = |reads_only_at_end| Rules { reads_greatest_row: true, reads_only_at_end, ..right() };
    all.change(message!("reads-greatest-row"), true, [true, false].map(greatest_row));
    all.probes([Slip::FlagLingers, Slip::MergesPastOthers].map(everywhere));
    for direction in Direction::ALL {
        let only = |slip| slipping(slip, &[direction]);
        for (slip, key) in [
            (Slip::MergesAgain, "merges-twice"),
            (Slip::Cascades, "merges-twice"),
            (Slip::FromFarEnd, "merges-from-far-end"),
            (Slip::PairsBeforeSliding, "gap-stops-merge"),
            (Slip::OnePairOnly, "one-pair-only"),
            (Slip::LeavesGaps, "leaves-gaps"),
        ] {
            all.change(
                message!("one-direction", direction = direction.name(), slip = key),
                true,
                [only(slip)],
            );
        }
        let never = message!("never-played", direction = direction.name());
        all.change(never, true, [skipping(direction, u128::MAX)]);
        all.probes([Slip::FlagLingers, Slip::MergesPastOthers, Slip::NeverMerges].map(only));
    }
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
        all.probes([Rules { overlooks: Some(direction), ..right() }]);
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
    all.probes(USUAL_ORDERS.map(|order| Rules { cut: Cut::Visited, order: Some(order), ..right() }));
    let tiles = (1..10 + moves.min(8)).map(|exponent| Tile::new(1 << exponent).expect("a power of two"));
    all.probes(tiles.map(|inert| Rules { slides: [Slide { slips: 0, inert }; 4], ..right() }));
}
