//! A move of 2048, right or with a slip.

use crate::tiles::{Direction, Tile};

/// The judge's longest side.
pub(super) const LONGEST: usize = 20;

/// A way to get one line of a move wrong.
#[derive(Clone, Copy, Debug)]
pub(super) enum Slip {
    /// A merged tile takes in the next one too.
    MergesAgain,
    /// It also goes on to merge with the one before it.
    Cascades,
    FromFarEnd,
    PairsBeforeSliding,
    LeavesGaps,
    OnePairOnly,
    /// The tile after a merge counts as merged too.
    FlagLingers,
    MergesPastOthers,
    NeverMerges,
    SkipsFirstLine,
    SkipsLastLine,
    SkipsWallCell,
    SkipsFarCell,
    /// The last tile of a full line is lost.
    Overflows,
    /// After two unequal tiles, the scan goes on with the third.
    SpendsUnequal,
    /// Of two tiles that merge, the farther one also stays.
    LeavesSource,
    /// The nearer one does.
    LeavesTarget,
    /// A tile that meets an unequal one is written over it.
    Overwrites,
    MovesOneCell,
    /// The tiles come to rest in reverse order.
    Mirrors,
}

/// How a program slides in one direction: a bit for each of its slips, and a tile that never merges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Slide {
    pub slips: u32,
    pub inert: Tile,
}

impl Slide {
    pub fn has(self, slip: Slip) -> bool {
        self.slips >> slip as u32 & 1 == 1
    }

    /// Only these slips add to the sum of the tiles.
    pub fn leaves_a_copy(self) -> bool {
        self.has(Slip::LeavesSource) || self.has(Slip::LeavesTarget)
    }
}

/// Slides a square board in place, and returns the number of merges and the largest tile that they made.
pub(super) fn slide(cells: &mut [Tile], direction: Direction, how: Slide) -> (usize, Tile) {
    let side = cells.len().isqrt();
    let mut made = (0, Tile::EMPTY);
    for (number, indices) in direction.lines(side, side).enumerate() {
        let mut buffer = [Tile::EMPTY; LONGEST];
        indices.clone().zip(&mut buffer).for_each(|(index, cell)| *cell = cells[index]);
        if (how.has(Slip::SkipsFirstLine) && number == 0)
            || (how.has(Slip::SkipsLastLine) && number == side - 1)
        {
            continue;
        }
        let end = side - usize::from(how.has(Slip::SkipsFarCell));
        let line = &mut buffer[usize::from(how.has(Slip::SkipsWallCell)).min(end)..end];
        slide_line(line, how, &mut |tile| made = (made.0 + 1, made.1.max(tile)));
        indices.zip(buffer).for_each(|(index, cell)| cells[index] = cell);
    }
    made
}

fn slide_line(line: &mut [Tile], how: Slide, made: &mut impl FnMut(Tile)) {
    if how.has(Slip::MovesOneCell) {
        return move_one_cell(line, made);
    }
    let count = if how.has(Slip::PairsBeforeSliding) { line.len() } else { close_gaps(line) };
    if how.has(Slip::Overflows) && count == line.len().max(1) {
        line[count - 1] = Tile::EMPTY;
    }
    let tiles = &mut line[..count];
    if how.has(Slip::FromFarEnd) {
        tiles.reverse();
        merge(tiles, how, made);
        tiles.reverse();
    } else if !how.has(Slip::NeverMerges) {
        merge(tiles, how, made);
    }
    if !how.has(Slip::LeavesGaps) {
        let count = close_gaps(tiles);
        if how.has(Slip::Mirrors) {
            tiles[..count].reverse();
        }
    }
}

fn move_one_cell(line: &mut [Tile], made: &mut impl FnMut(Tile)) {
    for place in 1..line.len() {
        if line[place - 1] == Tile::EMPTY {
            line.swap(place - 1, place);
        } else if line[place - 1] == line[place] {
            (line[place - 1], line[place]) = (line[place].doubled(), Tile::EMPTY);
            made(line[place - 1]);
        }
    }
}

/// Merges neighbours, and leaves a gap where the second of each pair stood.
fn merge(tiles: &mut [Tile], how: Slide, made: &mut impl FnMut(Tile)) {
    let (mut first, mut second) = (0, 1);
    while second < tiles.len() {
        let tile = tiles[first];
        if how.has(Slip::MergesPastOthers) {
            second = (second..tiles.len()).find(|&later| tiles[later] == tile).unwrap_or(second);
        }
        if tile != tiles[second] || [Tile::EMPTY, Tile::LARGEST, how.inert].contains(&tile) {
            if how.has(Slip::Overwrites) {
                tiles[first] = Tile::EMPTY;
            }
            let is_spent = how.has(Slip::SpendsUnequal) || how.has(Slip::Overwrites);
            first = if how.has(Slip::MergesPastOthers) { first + 1 } else { second + usize::from(is_spent) };
            second = first + 1;
            continue;
        }
        made(tile.doubled());
        if how.leaves_a_copy() {
            tiles[if how.has(Slip::LeavesSource) { first } else { second }] = tile.doubled();
            (first, second) = (second + 1, second + 2);
            continue;
        }
        (tiles[first], tiles[second]) = (tile.doubled(), Tile::EMPTY);
        if how.has(Slip::OnePairOnly) {
            return;
        } else if how.has(Slip::Cascades) {
            let count = close_gaps(tiles);
            return merge(&mut tiles[..count], how, made);
        } else if how.has(Slip::MergesAgain) {
            second += 1;
        } else {
            let after_pair = second + 1 + usize::from(how.has(Slip::FlagLingers));
            first = if how.has(Slip::MergesPastOthers) { first + 1 } else { after_pair };
            second = first + 1;
        }
    }
}

/// Returns the number of tiles.
fn close_gaps(line: &mut [Tile]) -> usize {
    let mut count = 0;
    for place in 0..line.len() {
        let tile = std::mem::take(&mut line[place]);
        line[count] = tile;
        count += usize::from(tile != Tile::EMPTY);
    }
    count
}
