//! A move of 2048, right or with a slip.

use crate::tiles::{Direction, Tile};

/// The judge's longest side.
pub(super) const LONGEST: usize = 20;

/// A way to get one line of a move wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// This tile never merges.
    Inert(Tile),
    SkipsFirstLine,
    SkipsLastLine,
    SkipsWallCell,
    SkipsFarCell,
    /// The last tile of a full line is lost.
    Overflows,
}

/// Slides a square board in place, and returns the number of merges and the largest tile that they made.
pub(super) fn slide(cells: &mut [Tile], direction: Direction, slip: Option<Slip>) -> (usize, Tile) {
    let side = cells.len().isqrt();
    let mut made = (0, Tile::EMPTY);
    for (number, indices) in direction.lines(side, side).enumerate() {
        let mut buffer = [Tile::EMPTY; LONGEST];
        indices.clone().zip(&mut buffer).for_each(|(index, cell)| *cell = cells[index]);
        let line = match slip {
            Some(Slip::SkipsFirstLine) if number == 0 => continue,
            Some(Slip::SkipsLastLine) if number == side - 1 => continue,
            Some(Slip::SkipsWallCell) => &mut buffer[1..side],
            Some(Slip::SkipsFarCell) => &mut buffer[..side - 1],
            _ => &mut buffer[..side],
        };
        slide_line(line, slip, &mut |tile| made = (made.0 + 1, made.1.max(tile)));
        indices.zip(buffer).for_each(|(index, cell)| cells[index] = cell);
    }
    made
}

fn slide_line(line: &mut [Tile], slip: Option<Slip>, made: &mut impl FnMut(Tile)) {
    let count = if slip == Some(Slip::PairsBeforeSliding) { line.len() } else { close_gaps(line) };
    if slip == Some(Slip::Overflows) && count == line.len() {
        line[count - 1] = Tile::EMPTY;
    }
    let tiles = &mut line[..count];
    match slip {
        Some(Slip::NeverMerges) => (),
        Some(Slip::FromFarEnd) => {
            tiles.reverse();
            merge(tiles, None, made);
            tiles.reverse();
        }
        _ => merge(tiles, slip, made),
    }
    if slip != Some(Slip::LeavesGaps) {
        close_gaps(tiles);
    }
}

/// Merges neighbours, and leaves a gap where the second of each pair stood.
fn merge(tiles: &mut [Tile], slip: Option<Slip>, made: &mut impl FnMut(Tile)) {
    let (mut first, mut second) = (0, 1);
    while second < tiles.len() {
        let tile = tiles[first];
        if slip == Some(Slip::MergesPastOthers) {
            second = (second..tiles.len()).find(|&later| tiles[later] == tile).unwrap_or(second);
        }
        if tile == Tile::EMPTY || tile != tiles[second] || slip == Some(Slip::Inert(tile)) {
            first = if slip == Some(Slip::MergesPastOthers) { first + 1 } else { second };
            second = first + 1;
            continue;
        }
        (tiles[first], tiles[second]) = (tile.doubled(), Tile::EMPTY);
        made(tiles[first]);
        (first, second) = match slip {
            Some(Slip::OnePairOnly) => return,
            Some(Slip::MergesAgain) => (first, second + 1),
            Some(Slip::Cascades) => {
                let count = close_gaps(tiles);
                return merge(&mut tiles[..count], slip, made);
            }
            Some(Slip::FlagLingers) => (first + 3, first + 4),
            _ => (first + 1, first + 2),
        };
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
