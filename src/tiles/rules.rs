//! The rules of a move, written plainly.

use super::board::{Board, Tile};

/// The wall that a move slides the tiles towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// All four, in the order that breaks ties between equally short lines.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The cell indices of every line that the move acts on, each starting at the wall.
    pub(crate) fn lines(
        self,
        height: usize,
        width: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        let (rows, columns) = (height as isize, width as isize);
        let (count, length, first, to_next_line, from_wall) = match self {
            Self::Up => (columns, rows, 0, 1, columns),
            Self::Down => (columns, rows, (rows - 1) * columns, 1, -columns),
            Self::Left => (rows, columns, 0, columns, 1),
            Self::Right => (rows, columns, columns - 1, columns, -1),
        };
        (0..count).map(move |line| {
            (0..length).map(move |place| (first + line * to_next_line + place * from_wall) as usize)
        })
    }
}

impl Board {
    /// The board after one move.
    pub fn slide(&self, direction: Direction) -> Self {
        self.slide_traced(direction, |_, _| ())
    }

    /// The board after one move. `trace` hears each tile's cell index before and after it.
    pub fn slide_traced(&self, direction: Direction, mut trace: impl FnMut(usize, usize)) -> Self {
        let mut cells = vec![Tile::EMPTY; self.cells.len()];
        let lines = || direction.lines(self.height(), self.width);
        for (line, mut free) in lines().zip(lines()) {
            // Where the last tile came to rest, unless a merge made it.
            let mut open = None;
            for origin in line.filter(|&cell| self.cells[cell] != Tile::EMPTY) {
                let tile = self.cells[origin];
                if let Some(partner) = open.take().filter(|&cell| cells[cell] == tile) {
                    cells[partner] = tile.doubled();
                    trace(origin, partner);
                } else {
                    let target = free.next().expect("a line has a cell for each of its tiles");
                    cells[target] = tile;
                    open = Some(target);
                    trace(origin, target);
                }
            }
        }
        Self { cells, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::testing::board;

    #[test]
    fn a_row_slides_left_as_the_rules_say() {
        for (before, after) in [
            ("2 2 2 0", "4 2 0 0"),
            ("2 2 4 8", "4 4 8 0"),
            ("2 0 0 2", "4 0 0 0"),
            ("2 4 2 0", "2 4 2 0"),
            ("4 4 4 4", "8 8 0 0"),
        ] {
            assert_eq!(board(before).slide(Direction::Left), board(after));
        }
    }

    #[test]
    fn each_direction_has_its_own_wall() {
        let expected = ["2 4 2 / 4 0 0", "2 0 0 / 4 4 2", "4 2 0 / 4 2 0", "0 2 4 / 0 4 2"];
        for (direction, after) in Direction::ALL.into_iter().zip(expected) {
            assert_eq!(board("2 2 2 / 4 2 0").slide(direction), board(after));
        }
    }

    #[test]
    fn the_trace_follows_every_tile() {
        let mut trails = Vec::new();
        board("2 2 0 2").slide_traced(Direction::Right, |from, to| trails.push((from, to)));
        assert_eq!(trails, [(3, 3), (1, 3), (0, 2)]);
    }
}
