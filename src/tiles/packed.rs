//! Many boards in little memory.

use super::board::{Board, Tile};
use std::collections::TryReserveError;

/// Boards that share one allocation. Each takes ten bytes beside its cells.
#[derive(Default)]
pub struct Packed {
    cells: Vec<Tile>,
    starts: Vec<usize>,
    /// The height and the width of each.
    shapes: Vec<[u8; 2]>,
}

impl Packed {
    /// Adds a board, unless memory has run out.
    pub fn push(&mut self, board: &Board) -> Result<(), TryReserveError> {
        self.cells.try_reserve(board.cells.len())?;
        self.starts.try_reserve(1)?;
        self.shapes.try_reserve(1)?;
        self.starts.push(self.cells.len());
        self.shapes.push([board.height as u8, board.width as u8]);
        self.cells.extend_from_slice(&board.cells);
        Ok(())
    }

    /// How many boards there are.
    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// One of them.
    pub fn board(&self, index: usize) -> Board {
        let mut board = Board { width: 0, height: 0, cells: Vec::new() };
        self.unpack_into(index, &mut board);
        board
    }

    /// Like [`Self::board`], but it uses the memory of another board.
    pub(super) fn unpack_into(&self, index: usize, board: &mut Board) {
        [board.height, board.width] = self.shapes[index].map(usize::from);
        board.cells.clear();
        board.cells.extend_from_slice(&self.cells[self.starts[index]..][..board.height * board.width]);
    }

    pub(super) fn longer_side(&self, index: usize) -> usize {
        let [height, width] = self.shapes[index];
        height.max(width).into()
    }
}
