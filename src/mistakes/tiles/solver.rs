//! The depth-first search that a learner writes for 2048, played by a model's rules.

use super::rules::{Cut, Greed, Played, Rules, Undo};
use super::slide::{Slide, slide};
use crate::mistakes::Effort;
use crate::tiles::{Direction, MAX_MOVES, Tile, ceiling};
use hashbrown::{HashMap, HashSet};
use std::ops::RangeInclusive;

/// With fewer moves left than this, searching again costs less than remembering.
const FEWEST_REMEMBERED_MOVES: usize = 4;

pub(super) const ANY_TILE: RangeInclusive<Tile> = Tile::EMPTY..=Tile::LARGEST;

pub(super) struct Solver<'run> {
    rules: &'run Rules,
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
        rules: &'run Rules,
        moves: usize,
        wanted: RangeInclusive<Tile>,
        effort: &'run mut Effort,
    ) -> Self {
        let moves = moves.saturating_add_signed(rules.extra_moves);
        Self {
            rules,
            effort,
            moves,
            wanted,
            shortcuts: true,
            guide: &[],
            line: Vec::new(),
            spare_boards: Vec::new(),
            searched: HashMap::new(),
            visited: HashSet::new(),
            best_by_depth: Vec::new(),
            best: Tile::EMPTY,
            best_line: Vec::new(),
            watched: (&[], 0),
        }
    }

    pub fn solve(&mut self, cells: &[Tile]) -> Option<Tile> {
        self.effort.spend(300 + 5 * cells.len())?;
        if self.rules.plays_side_moves {
            self.moves = cells.len().isqrt();
        }
        self.best_by_depth.resize(self.moves + 1, Tile::EMPTY);
        self.wanted = *self.wanted.start()..=self.ceiling(cells, self.moves).min(*self.wanted.end());
        self.visit(&mut cells.to_vec(), 0, Tile::EMPTY)?;
        Some(self.best)
    }

    /// Where no slip adds to the sum of the tiles, the bound of the real search holds here too.
    fn ceiling(&self, cells: &[Tile], moves_left: usize) -> Tile {
        if self.rules.slides.iter().any(|slide| slide.leaves_a_copy()) {
            return Tile::LARGEST;
        }
        ceiling(
            cells,
            if self.rules.traits().outruns_moves && moves_left > 0 { MAX_MOVES } else { moves_left },
        )
    }

    /// `made` is the largest tile that the last move merged.
    fn visit(&mut self, cells: &mut Vec<Tile>, depth: usize, made: Tile) -> Option<()> {
        let top = largest(cells);
        let level = self.best_by_depth[depth];
        let is_cut = match self.rules.cut {
            Cut::Never => false,
            Cut::Behind => top < level,
            Cut::NotAhead => top <= level,
            Cut::Visited => !self.visited.insert(cells.clone()),
        };
        if is_cut {
            return Some(());
        }
        self.best_by_depth[depth] = level.max(top);
        self.note(cells, depth, top, made);
        let moves_left = self.moves - depth;
        if moves_left == 0 {
            return Some(());
        }
        if self.shortcuts && !self.rules.traits().links_branches {
            let ceiling = self.ceiling(cells, moves_left);
            if ceiling <= self.best || ceiling < *self.wanted.start() {
                return Some(());
            }
        }
        if !self.shortcuts || depth < 2 || moves_left < FEWEST_REMEMBERED_MOVES {
            return self.branch(cells, depth, top);
        }
        // A second search with this key would find nothing new: what the rules remember between branches
        // only ever cuts more.
        let seen = if self.rules.traits().looks_back { last(&self.line, 2) } else { &[] };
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
        let (rules, side) = (self.rules, cells.len().isqrt());
        let tile = if rules.reads_only_at_end && depth < self.moves {
            Tile::EMPTY
        } else if rules.counts_only_merges {
            made
        } else if rules.reads_greatest_row {
            cells.chunks(side).max().map_or(top, largest)
        } else if let Some(wall) = rules.overlooks {
            let read = wall.lines(side, side).flat_map(|line| line.skip(1));
            read.map(|index| cells[index]).fold(Tile::EMPTY, Tile::max)
        } else {
            top
        };
        if tile > self.best {
            self.best = tile;
            self.best_line = self.line.iter().map(|played| played.direction).collect();
        }
    }

    fn branch(&mut self, cells: &mut Vec<Tile>, depth: usize, top: Tile) -> Option<()> {
        let (side, played_before) = (cells.len().isqrt(), self.line.len());
        let mut child = self.spare_boards.pop().unwrap_or_default();
        let (rules, mut order) = (self.rules, self.rules.order.unwrap_or(Direction::ALL));
        if let (None, Some(&first)) = (rules.order, self.guide.get(depth)) {
            order.swap(0, first as usize);
        }
        let only = rules.greed.and_then(|greed| {
            order.into_iter().rev().max_by_key(|&direction| {
                child.clone_from(cells);
                let (merges, _) = slide(&mut child, direction, Slide::default());
                if greed == Greed::Merges { merges as u64 } else { largest(&child).value() }
            })
        });
        let undo = match rules.undo {
            Undo::FromSharedBackup if depth + 1 == self.moves => Undo::Always,
            Undo::FromSharedBackup => Undo::Never,
            undo => undo,
        };
        let mut unrestored = (undo != Undo::Always).then(|| cells.clone());
        for direction in order.into_iter().filter(|&direction| only.is_none_or(|only| only == direction)) {
            if self.shortcuts && self.best >= *self.wanted.end() {
                break;
            }
            self.effort.spend(60 + 7 * cells.len())?;
            child.clone_from(unrestored.as_ref().unwrap_or(cells));
            let (merges, made) = slide(&mut child, direction, rules.slide(side, direction));
            // An unrestored line only matters up to the first move too many.
            if unrestored.is_none() || self.line.len() <= self.moves {
                self.line.push(Played { number: depth, direction, merged: merges > 0, grew: made > top });
            }
            let is_skipped = rules.skips(last(&self.line, 3), || child == *cells);
            if let Some(board) = &mut unrestored {
                board.clone_from(&child);
            }
            if !is_skipped {
                let shared = unrestored.as_mut().filter(|_| undo == Undo::Never);
                self.visit(shared.unwrap_or(&mut child), depth + 1, made)?;
            }
            if unrestored.is_none() {
                self.line.pop();
            }
        }
        match unrestored.filter(|_| undo == Undo::Never) {
            Some(board) => *cells = board,
            None => self.line.truncate(played_before),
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
