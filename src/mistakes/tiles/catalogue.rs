//! The wrong 2048 programs.

use super::slide::{LONGEST, Slip};
use super::solver::{Fault, Order, Played};
use crate::mistakes::Catalogue;
use crate::tiles::Direction::{self, Down, Left, Right, Up};
use crate::tiles::Tile;

const USUAL_ORDERS: [Order; 3] = [[Up, Down, Left, Right], [Left, Right, Up, Down], [Right, Down, Left, Up]];

const MERGES_TWICE: &str = "A tile that a merge has made merges again in the same move. \
    It must wait for the next move: `2 2 4` slides left to `4 4 0`, not to `8 0 0`.";
const FROM_FAR_END: &str = "Three equal tiles are paired from the wrong end. \
    The pair nearest the wall merges first: `2 2 2` slides left to `4 2 0`, not to `2 4 0`.";
const GAP_STOPS_MERGE: &str = "Tiles are paired before the gaps between them have closed. \
    Equal tiles also merge across empty cells: `2 0 2` slides left to `4 0 0`.";

fn everywhere(slip: Slip) -> Fault {
    Fault::Slides(slip, None, 1)
}

fn skips(rule: impl Fn(&[Played]) -> bool + Send + Sync + 'static) -> Fault {
    Fault::Skips(Box::new(rule))
}

fn skips_pairs(rule: impl Fn(Direction, Direction) -> bool + Send + Sync + 'static) -> Fault {
    skips(move |line| matches!(line, [.., first, then] if rule(first.direction, then.direction)))
}

fn all_orders() -> impl Iterator<Item = Order> {
    let quadruples =
        (0..256).map(|digits: usize| [0, 2, 4, 6].map(|shift| Direction::ALL[digits >> shift & 3]));
    quadruples.filter(|order| Direction::ALL.iter().all(|direction| order.contains(direction)))
}

/// Both forms of a fault, for each order of directions.
fn in_any_order(fault: fn(Order, bool) -> Fault) -> impl Iterator<Item = Fault> {
    all_orders().flat_map(move |order| [fault(order, true), fault(order, false)])
}

pub(super) fn catalogue(moves: usize) -> Catalogue<Fault> {
    let mut all = Catalogue::new();
    add_known_mistakes(&mut all);
    add_slips(&mut all);
    add_probes(&mut all, moves);
    all
}

fn add_known_mistakes(all: &mut Catalogue<Fault>) {
    all.known("merges-twice", MERGES_TWICE, [Slip::MergesAgain, Slip::Cascades].map(everywhere));
    all.known("merges-from-far-end", FROM_FAR_END, [everywhere(Slip::FromFarEnd)]);
    all.known("gap-stops-merge", GAP_STOPS_MERGE, [everywhere(Slip::PairsBeforeSliding)]);
    all.known(
        "counts-only-merges",
        "The best tile is noted only when a merge happens. \
         The largest tile may be one that was there from the start, so look at the whole board.",
        [Fault::CountsOnlyMerges],
    );
    all.known(
        "needs-all-moves",
        "Moves that change nothing are skipped, yet the board is read only after the last move. \
         A play may be shorter than the limit, so read every board on the way, the first one too.",
        [Fault::NeedsAllMoves],
    );
    all.known(
        "never-repeats-direction",
        "No direction is played twice running. \
         A repeat can merge the tiles that the last move made: `2 2 4` needs left twice to become 8.",
        [skips_pairs(|first, then| first == then)],
    );
    all.known(
        "always-changes-axis",
        "Each move has to turn by a right angle. \
         The same direction and the opposite one are allowed too, and both can change the board.",
        [skips_pairs(|first, then| matches!(first, Up | Down) == matches!(then, Up | Down))],
    );
    all.known(
        "one-move-too-many",
        "The search plays one move more than the limit. The first board has had no move yet: check where the count starts and stops.",
        [Fault::ExtraMoves(1)],
    );
    all.known(
        "one-move-too-few",
        "The search stops one move short of the limit. The last move counts too: check where the count stops, and that the last board is read.",
        [Fault::ExtraMoves(-1)],
    );
    all.known(
        "skips-quiet-moves",
        "A move that merges nothing is dropped. Such a move still slides the tiles, and can line them up for the next.",
        [skips(|line| matches!(line, [.., last] if !last.merged))],
    );
    all.known(
        "greedy",
        "Only the move that looks best now is played. A move that gains less now can gain more later, so all four must be tried.",
        in_any_order(|order, by_merges| Fault::Greedy { order, by_merges }),
    );
    all.known(
        "prunes-by-depth-best",
        "A branch is cut when its largest tile is behind the best seen after as many moves. \
         It can still catch up, since its largest tile can double with every move that is left.",
        in_any_order(|order, cuts_ties| Fault::PrunesByDepthBest { order, cuts_ties }),
    );
    all.known(
        "board-not-restored",
        "The next direction starts from the board that the last one left. \
         Each of the four must start from the same board, so copy it, every row of it, before a move.",
        in_any_order(|order, shared| Fault::NotRestored { order, shared }),
    );
}

/// The loops for the four directions are often copied by hand, and one of them goes wrong.
fn add_slips(all: &mut Catalogue<Fault>) {
    let one_pair = "Only one pair merges in a line. Every pair does: `4 4 4 4` slides left to `8 8 0 0`.";
    let gaps =
        "The gaps that merges leave stay open. They close in the same move: `2 2 4` slides left to `4 4 0`.";
    all.slip(one_pair, everywhere(Slip::OnePairOnly));
    all.slip(gaps, everywhere(Slip::LeavesGaps));
    for at_the_end in [true, false] {
        all.slip(
            "Only one row is searched for the largest tile. `max(max(board))` picks the row that sorts last: \
             write `max(map(max, board))`.",
            Fault::ReadsGreatestRow { at_the_end },
        );
    }
    all.probes([Slip::FlagLingers, Slip::MergesPastOthers].map(everywhere));
    for direction in Direction::ALL {
        let only = |slip| Fault::Slides(slip, Some(direction), 1);
        for (slip, explanation) in [
            (Slip::MergesAgain, MERGES_TWICE),
            (Slip::Cascades, MERGES_TWICE),
            (Slip::FromFarEnd, FROM_FAR_END),
            (Slip::PairsBeforeSliding, GAP_STOPS_MERGE),
            (Slip::OnePairOnly, one_pair),
            (Slip::LeavesGaps, gaps),
        ] {
            all.slip(format!("Only the move {} is wrong. {explanation}", direction.name()), only(slip));
        }
        all.slip(
            format!("The move {} is never played. All four directions must be tried.", direction.name()),
            skips(move |line| matches!(line, [.., last] if last.direction == direction)),
        );
        all.probes([Slip::FlagLingers, Slip::MergesPastOthers, Slip::NeverMerges].map(only));
    }
}

/// To expose these, a case needs a certain direction at a certain time, an edge, a size or a tile.
fn add_probes(all: &mut Catalogue<Fault>, moves: usize) {
    use Slip::{Overflows, SkipsFarCell, SkipsFirstLine, SkipsLastLine, SkipsWallCell};
    for direction in Direction::ALL {
        all.probes((0..moves.min(10)).map(|number| {
            skips(move |line| matches!(line, [.., last] if last.number == number && last.direction == direction))
        }));
        all.probes(Direction::ALL.map(|then| skips_pairs(move |a, b| (a, b) == (direction, then))));
        all.probes([Fault::Overlooks(direction)]);
        for from_side in [1, LONGEST] {
            let edges = [SkipsFirstLine, SkipsLastLine, SkipsWallCell, SkipsFarCell, Overflows];
            all.probes(edges.map(|slip| Fault::Slides(slip, Some(direction), from_side)));
        }
        all.probes(
            [Slip::MergesAgain, Slip::FromFarEnd].map(|slip| Fault::Slides(slip, Some(direction), LONGEST)),
        );
    }
    all.probes([
        skips(|line| matches!(line, [a, b, c] if a.direction == b.direction && b.direction == c.direction)),
        skips(|line| matches!(line, [a, _, c] if a.direction == c.direction)),
        skips(|line| matches!(line, [.., a, b] if !a.merged && !b.merged)),
        skips(|line| line.len() == 3 && line.iter().all(|played| !played.merged)),
        skips(|line| line.len() == 3 && line.iter().all(|played| !played.grew)),
        skips(|line| line.len() == 3 && line.iter().all(|played| played.grew)),
    ]);
    all.probes(USUAL_ORDERS.map(Fault::ForgetsDepth));
    let tiles = (1..10 + moves.min(8)).map(|exponent| Tile::new(1 << exponent).expect("a power of two"));
    all.probes(tiles.map(|tile| everywhere(Slip::Inert(tile))));
}
