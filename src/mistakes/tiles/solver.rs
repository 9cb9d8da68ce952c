//! The depth-first search that a learner writes for 2048, with room for one fault.

use super::slide::{Slip, slide};
use crate::mistakes::Effort;
use crate::tiles::{Direction, MAX_MOVES, Tile, ceiling};
use hashbrown::{HashMap, HashSet};
use std::ops::RangeInclusive;

/// The order in which a program tries the directions.
pub(super) type Order = [Direction; 4];

/// A move, as a rule for skipping moves sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Played {
    /// Its place in the line, from 0.
    pub number: usize,
    pub direction: Direction,
    pub merged: bool,
    /// Whether the largest tile grew.
    pub grew: bool,
}

/// Sees up to three moves, and says whether the last of them is dropped.
type SkipRule = Box<dyn Fn(&[Played]) -> bool + Send + Sync>;

pub(super) enum Fault {
    /// A slip in one direction or in all, on boards of at least this side.
    Slides(Slip, Option<Direction>, usize),
    Skips(SkipRule),
    ExtraMoves(isize),
    CountsOnlyMerges,
    NeedsAllMoves,
    /// The cells along this wall are never read.
    Overlooks(Direction),
    /// Reads only the row that sorts last, on every board or only after the last move.
    ReadsGreatestRow {
        at_the_end: bool,
    },
    /// Takes the first move with the most merges, or the one that leaves the largest tile.
    Greedy {
        order: Order,
        by_merges: bool,
    },
    /// With `shared`, a move is never undone. Without, only the calls below work on a copy.
    NotRestored {
        order: Order,
        shared: bool,
    },
    PrunesByDepthBest {
        order: Order,
        cuts_ties: bool,
    },
    /// Never visits a board twice, even with more moves left.
    ForgetsDepth(Order),
}

impl Fault {
    pub fn slip(&self, side: usize, direction: Direction) -> Option<Slip> {
        match *self {
            Self::Slides(slip, only, from_side) => {
                (side >= from_side && only.is_none_or(|only| only == direction)).then_some(slip)
            }
            _ => None,
        }
    }

    /// Whether the program only plays legal lines, so that it cannot beat the right answer.
    pub fn plays_fair(&self) -> bool {
        !matches!(self, Self::Slides(..) | Self::NotRestored { .. } | Self::ExtraMoves(1..))
    }

    /// Whether a tile can double more than once for each move that the search counts.
    fn outruns_moves(&self) -> bool {
        matches!(self, Self::Slides(Slip::MergesAgain | Slip::Cascades, ..) | Self::NotRestored { .. })
    }

    /// Whether what happens in one branch changes what happens in a later one.
    fn links_branches(&self) -> bool {
        matches!(
            self,
            Self::PrunesByDepthBest { .. } | Self::ForgetsDepth(_) | Self::NotRestored { shared: true, .. }
        )
    }

    fn order(&self, first: Option<Direction>) -> Order {
        match *self {
            Self::Greedy { order, .. }
            | Self::NotRestored { order, .. }
            | Self::PrunesByDepthBest { order, .. }
            | Self::ForgetsDepth(order) => order,
            _ => {
                let mut order = Direction::ALL;
                order.swap(0, first.map_or(0, |first| first as usize));
                order
            }
        }
    }
}

/// With fewer moves left than this, searching again costs less than remembering.
const FEWEST_REMEMBERED_MOVES: usize = 4;

pub(super) struct Solver<'run> {
    fault: &'run Fault,
    effort: &'run mut Effort,
    moves: usize,
    /// Only tiles in this range matter: below it is "lower", and its end stops the search.
    wanted: RangeInclusive<Tile>,
    /// Whether to cut and remember branches, which changes no answer. Tests turn it off.
    pub shortcuts: bool,
    /// A line to try first, where the order does not matter.
    pub guide: &'run [Direction],
    line: Vec<Played>,
    spare_boards: Vec<Vec<Tile>>,
    /// The board that the search of a board left behind, by depth and by the moves that a rule can see.
    searched: HashMap<(Vec<Tile>, usize, Vec<Played>), Vec<Tile>>,
    visited: HashSet<Vec<Tile>>,
    best_by_depth: Vec<Tile>,
    pub best: Tile,
    pub best_line: Vec<Direction>,
    /// The boards of some line, and how many of them the search has come to in turn.
    pub watched: (&'run [Vec<Tile>], usize),
}

impl<'run> Solver<'run> {
    pub fn new(
        fault: &'run Fault,
        moves: usize,
        wanted: RangeInclusive<Tile>,
        effort: &'run mut Effort,
    ) -> Self {
        let moves =
            if let Fault::ExtraMoves(extra) = fault { moves.saturating_add_signed(*extra) } else { moves };
        Self {
            fault,
            effort,
            moves,
            wanted,
            shortcuts: true,
            guide: &[],
            line: Vec::new(),
            spare_boards: Vec::new(),
            searched: HashMap::new(),
            visited: HashSet::new(),
            best_by_depth: vec![Tile::EMPTY; moves + 1],
            best: Tile::EMPTY,
            best_line: Vec::new(),
            watched: (&[], 0),
        }
    }

    pub fn solve(&mut self, cells: &[Tile]) -> Option<Tile> {
        self.effort.spend(300 + 5 * cells.len())?;
        self.wanted = *self.wanted.start()..=self.ceiling(cells, self.moves).min(*self.wanted.end());
        self.visit(&mut cells.to_vec(), 0, Tile::EMPTY)?;
        Some(self.best)
    }

    /// No slip adds to the sum of the tiles, so the bound of the real search holds here too.
    fn ceiling(&self, cells: &[Tile], moves_left: usize) -> Tile {
        ceiling(cells, if self.fault.outruns_moves() && moves_left > 0 { MAX_MOVES } else { moves_left })
    }

    /// `made` is the largest tile that the last move merged.
    fn visit(&mut self, cells: &mut Vec<Tile>, depth: usize, made: Tile) -> Option<()> {
        let top = largest(cells);
        match self.fault {
            Fault::PrunesByDepthBest { cuts_ties, .. } => {
                let best = &mut self.best_by_depth[depth];
                if top < *best || (*cuts_ties && top == *best) {
                    return Some(());
                }
                *best = top;
            }
            Fault::ForgetsDepth(_) if !self.visited.insert(cells.clone()) => return Some(()),
            _ => (),
        }
        self.note(cells, depth, top, made);
        let moves_left = self.moves - depth;
        if moves_left == 0 {
            return Some(());
        }
        if self.shortcuts && !self.fault.links_branches() {
            let ceiling = self.ceiling(cells, moves_left);
            if ceiling <= self.best || ceiling < *self.wanted.start() {
                return Some(());
            }
        }
        if !self.shortcuts || depth < 2 || moves_left < FEWEST_REMEMBERED_MOVES {
            return self.branch(cells, depth, top);
        }
        // A second search with this key would find nothing new: what the faults remember between branches
        // only ever cuts more.
        let seen = if matches!(self.fault, Fault::Skips(_)) { last(&self.line, 2) } else { &[] };
        let key = (cells.clone(), depth, seen.to_vec());
        self.effort.spend(200)?;
        if let Some(left_behind) = self.searched.get(&key) {
            cells.clone_from(left_behind);
        } else {
            self.branch(cells, depth, top)?;
            self.searched.insert(key, cells.clone());
        }
        Some(())
    }

    fn note(&mut self, cells: &[Tile], depth: usize, top: Tile, made: Tile) {
        if depth == self.watched.1 && self.watched.0.get(depth).is_some_and(|board| board == cells) {
            self.watched.1 += 1;
        }
        let tile = match self.fault {
            Fault::CountsOnlyMerges => made,
            Fault::NeedsAllMoves if depth < self.moves => Tile::EMPTY,
            Fault::ReadsGreatestRow { at_the_end: true } if depth < self.moves => Tile::EMPTY,
            Fault::ReadsGreatestRow { .. } => cells.chunks(cells.len().isqrt()).max().map_or(top, largest),
            Fault::Overlooks(wall) => {
                let side = cells.len().isqrt();
                wall.lines(side, side)
                    .flat_map(|line| line.skip(1))
                    .map(|index| cells[index])
                    .fold(Tile::EMPTY, Tile::max)
            }
            _ => top,
        };
        if tile > self.best {
            self.best = tile;
            self.best_line = self.line.iter().map(|played| played.direction).collect();
        }
    }

    fn branch(&mut self, cells: &mut Vec<Tile>, depth: usize, top: Tile) -> Option<()> {
        let (side, played_before) = (cells.len().isqrt(), self.line.len());
        let mut child = self.spare_boards.pop().unwrap_or_default();
        let only = if let Fault::Greedy { order, by_merges } = *self.fault {
            order.into_iter().rev().max_by_key(|&direction| {
                child.clone_from(cells);
                let (merges, _) = slide(&mut child, direction, None);
                if by_merges { merges as u64 } else { largest(&child).value() }
            })
        } else {
            None
        };
        let mut unrestored = matches!(self.fault, Fault::NotRestored { .. }).then(|| cells.clone());
        for direction in self
            .fault
            .order(self.guide.get(depth).copied())
            .into_iter()
            .filter(|&direction| only.is_none_or(|only| only == direction))
        {
            if self.shortcuts && self.best >= *self.wanted.end() {
                break;
            }
            self.effort.spend(60 + 7 * cells.len())?;
            child.clone_from(unrestored.as_ref().unwrap_or(cells));
            let (merges, made) = slide(&mut child, direction, self.fault.slip(side, direction));
            // An unrestored line only matters up to the first move too many.
            if unrestored.is_none() || self.line.len() <= self.moves {
                self.line.push(Played { number: depth, direction, merged: merges > 0, grew: made > top });
            }
            match (self.fault, &mut unrestored) {
                (Fault::Skips(rule), _) if rule(last(&self.line, 3)) => (),
                (Fault::NeedsAllMoves, _) if child == *cells => (),
                (&Fault::NotRestored { shared, .. }, Some(board)) => {
                    board.clone_from(&child);
                    self.visit(if shared { board } else { &mut child }, depth + 1, made)?;
                    continue;
                }
                _ => self.visit(&mut child, depth + 1, made)?,
            }
            self.line.pop();
        }
        match (self.fault, unrestored) {
            (Fault::NotRestored { shared: true, .. }, Some(board)) => *cells = board,
            _ => self.line.truncate(played_before),
        }
        self.spare_boards.push(child);
        Some(())
    }
}

fn largest(cells: &[Tile]) -> Tile {
    cells.iter().copied().fold(Tile::EMPTY, Tile::max)
}

fn last(line: &[Played], count: usize) -> &[Played] {
    &line[line.len().saturating_sub(count)..]
}
