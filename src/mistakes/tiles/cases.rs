//! Random boards that are legal for the judge, of the kinds on which programs go wrong.

use super::slide::LONGEST;
use crate::tiles::{Board, Tile};
use fastrand::Rng;

/// The judge's tiles are two to the powers from 1 to this.
pub(super) const TOP: u32 = 10;

/// The numbers on a square board, row by row.
type Cells = Vec<u16>;

/// What a board is made of. Drawing from one kind many times is how tight boards are found.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub side: usize,
    moves: usize,
    make: fn(Kind, &mut Rng) -> Cells,
}

impl Kind {
    pub fn random(moves: usize, rng: &mut Rng) -> Self {
        let small = [2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6][rng.usize(..11)];
        let (side, make): (_, fn(Kind, &mut Rng) -> Cells) = match rng.u8(..100) {
            0..48 => (small, few_kinds),
            48..70 => (small.max(3), ladder),
            70..83 => (LONGEST, ladder),
            83..86 => (LONGEST, few_kinds),
            86..89 => (rng.usize(7..LONGEST), ladder),
            89..92 => (rng.usize(7..LONGEST), few_kinds),
            92..96 => (if rng.bool() { LONGEST } else { rng.usize(2..LONGEST) }, heavy),
            _ => ([1, 2, 3, LONGEST][rng.usize(..4)], stuck),
        };
        Self { side, moves, make }
    }

    pub fn draw(self, rng: &mut Rng) -> Board {
        board((self.make)(self, rng))
    }
}

/// The judge's boards hold a tile.
pub(super) fn board(mut cells: Cells) -> Board {
    if cells.iter().all(|&cell| cell == 0) {
        cells[0] = 2;
    }
    let tiles = cells.iter().map(|&cell| Tile::new(cell.into()).expect("a power of two"));
    Board::new(cells.len().isqrt(), tiles.collect()).expect("a small square")
}

fn scatter(side: usize, lowest: u32, kinds: u32, rng: &mut Rng) -> Cells {
    let percent = [100, rng.u8(60..100), rng.u8(15..100)][rng.usize(..3)];
    (0..side * side)
        .map(|_| if rng.u8(..100) < percent { 1 << (lowest + rng.u32(..kinds)) } else { 0 })
        .collect()
}

/// A few neighbouring values, so that much can merge.
fn few_kinds(Kind { side, .. }: Kind, rng: &mut Rng) -> Cells {
    let kinds = rng.u32(2..=(side as u32 + 2).min(TOP));
    let lowest = if rng.u8(..4) > 0 { 1 } else { rng.u32(1..=TOP + 1 - kinds) };
    scatter(side, lowest, kinds, rng)
}

/// The parts of one large tile, close together at an edge or in a corner, among tiles too small to matter.
fn ladder(Kind { side, moves, .. }: Kind, rng: &mut Rng) -> Cells {
    let mut cells =
        if rng.u8(..4) == 0 { vec![0; side * side] } else { scatter(side, 1, rng.u32(2..6), rng) };
    let mut parts = vec![1 << TOP; 2];
    for _ in 0..rng.usize(1..=moves.min(10) + 2) {
        let part = if rng.u8(..3) > 0 { parts.len() - 1 } else { rng.usize(..parts.len()) };
        parts[part] = (parts[part] / 2).max(2);
        parts.push(parts[part]);
    }
    let (height, width) = (rng.usize(2..=side.min(4)), rng.usize(3..=side.min(5)));
    let left = if rng.bool() { 0 } else { rng.usize(..=side - width) };
    // Around the corner, parts stand at both ends of their lines.
    let shift = if rng.u8(..4) == 0 { side - 1 } else { 0 };
    let mut places: Vec<_> =
        (0..height * width).map(|i| i / width * side + (left + i % width + shift) % side).collect();
    rng.shuffle(&mut places);
    places.into_iter().zip(parts).for_each(|(place, part)| cells[place] = part);
    turned(&cells, rng.u8(..8))
}

/// Nearly all of the largest tile, which is where integer types overflow.
fn heavy(Kind { side, .. }: Kind, rng: &mut Rng) -> Cells {
    let flaws = rng.u8(..30);
    (0..side * side).map(|_| if rng.u8(..100) < flaws { 512 * rng.u16(..2) } else { 1 << TOP }).collect()
}

fn stuck(Kind { side, .. }: Kind, rng: &mut Rng) -> Cells {
    cornered(side, 1 << rng.u32(3..=TOP), rng.u8(..4))
}

/// A chequerboard on which no move changes anything, with its largest tile in one of the four corners.
pub(super) fn cornered(side: usize, largest: u16, corner: u8) -> Cells {
    let mut cells: Cells = (0..side * side).map(|index| 2 << ((index / side + index % side) % 2)).collect();
    cells[0] = largest;
    turned(&cells, corner)
}

/// One of the eight mirror images and rotations.
fn turned(cells: &[u16], symmetry: u8) -> Cells {
    let side = cells.len().isqrt();
    let flip = |place: usize, bit: u8| if symmetry & bit == 0 { place } else { side - 1 - place };
    let source = |row, column| if symmetry & 4 == 0 { row * side + column } else { column * side + row };
    (0..side * side).map(|index| cells[source(flip(index / side, 1), flip(index % side, 2))]).collect()
}

/// The board turned, moved into a corner of the largest board, scaled, or with a cell or two changed.
pub(super) fn vary(old: &Board, rng: &mut Rng) -> Board {
    let (side, mut cells) =
        (old.width(), Cells::from_iter(old.cells().iter().map(|tile| tile.value() as u16)));
    let (place, other) = (rng.usize(..cells.len()), rng.usize(..cells.len()));
    match rng.u8(..20) {
        0..8 => cells = turned(&cells, rng.u8(1..8)),
        8 => {
            let mut large = vec![0; LONGEST * LONGEST];
            large
                .chunks_mut(LONGEST)
                .zip(cells.chunks(side))
                .for_each(|(row, part)| row[..side].copy_from_slice(part));
            cells = turned(&large, rng.u8(..8));
        }
        9 => {
            let room = TOP - cells.iter().fold(2, |top, &cell| cell.max(top)).ilog2();
            let doublings = rng.u32(..=room);
            cells.iter_mut().for_each(|cell| *cell <<= doublings);
        }
        10..14 => cells.swap(place, other),
        14..16 => cells[place] = 0,
        _ => cells[place] = ((cells[other] << rng.u8(..3)) / 2).clamp(2, 1 << TOP),
    }
    board(cells)
}
