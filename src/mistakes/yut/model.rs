//! The rules of dice yut as a program may have understood them.

use crate::yut::{Die, SQUARES, Square};

/// A piece, and the blue square where it left the ring, or the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub square: Square,
    pub route: Square,
}

/// Whether a piece that arrives is blocked by one that stands.
type BlockRule = Box<dyn Fn(Piece, Piece) -> bool + Send + Sync>;

/// The right rules by default. A wrong program changes a field or two.
pub(super) struct Model {
    /// Where a move ends, by square and die. `None` is a move that the program does not make.
    pub targets: [[Option<Square>; Die::ALL.len()]; SQUARES],
    pub points: [i16; SQUARES],
    pub blocks: Option<BlockRule>,
    /// This piece, counted in the order of leaving the start, is in nobody's way.
    pub never_blocks: Option<usize>,
    /// A bit for each square that stays taken once a piece has left it.
    pub sticky: u64,
    pub blocked_move_passes: bool,
    pub finished_piece_passes: bool,
    pub cannot_jump: bool,
    /// A piece is in its own way if its move ends where the program believes it stands.
    pub blocks_itself: bool,
    /// A play that gets stuck does not count.
    pub needs_every_die: bool,
    /// Takes the most points now: on a tie with the first piece if true, and else with the last.
    pub greedy: Option<bool>,
    pub extra_pieces: isize,
    /// No piece leaves the start with this die, counted from 0.
    pub closed_start: Option<usize>,
    /// Whether it only makes legal moves and never overrates one, so that it cannot beat the right answer.
    pub plays_fair: bool,
    /// A square that pieces must come to before the fault can show.
    pub focus: Option<Square>,
}

impl Default for Model {
    fn default() -> Self {
        let squares: Vec<_> = Square::all().collect();
        Self {
            targets: std::array::from_fn(|index| Die::ALL.map(|die| Some(squares[index].after(die)))),
            points: std::array::from_fn(|index| squares[index].points() as i16),
            blocks: None,
            never_blocks: None,
            sticky: 0,
            blocked_move_passes: false,
            finished_piece_passes: false,
            cannot_jump: false,
            blocks_itself: false,
            needs_every_die: false,
            greedy: None,
            extra_pieces: 0,
            closed_start: None,
            plays_fair: false,
            focus: None,
        }
    }
}

/// The real rule of blocking.
pub(super) fn collide(arriving: Piece, standing: Piece) -> bool {
    arriving.square == standing.square && arriving.square != Square::GOAL
}

impl Model {
    /// A start for models that only take moves or points away.
    pub fn fair() -> Self {
        Self { plays_fair: true, ..Self::default() }
    }

    /// Pieces that the rule picks block each other, besides those that really do.
    pub fn also_blocking(rule: impl Fn(Piece, Piece) -> bool + Send + Sync + 'static) -> Self {
        Self { blocks: Some(Box::new(move |a, b| collide(a, b) || rule(a, b))), ..Self::fair() }
    }

    /// Pieces that the rule picks may share a square.
    pub fn sharing(rule: impl Fn(Piece, Piece) -> bool + Send + Sync + 'static) -> Self {
        Self { blocks: Some(Box::new(move |a, b| collide(a, b) && !rule(a, b))), ..Self::default() }
    }

    /// `arrow(square, is_first_step)` overrides the step from a square.
    pub fn with_arrows(arrow: impl Fn(Square, bool) -> Option<Square>) -> Self {
        let mut model = Self::default();
        for origin in Square::all() {
            let mut square = origin;
            for (steps, target) in model.targets[origin.index()].iter_mut().enumerate() {
                let right = if steps == 0 { square.after(Die::One) } else { square.red() };
                square = arrow(square, steps == 0).unwrap_or(right);
                *target = Some(square);
            }
        }
        model
    }

    pub fn with_points(square: Square, points: u16) -> Self {
        let mut model = Self { plays_fair: points < square.points(), ..Self::default() };
        model.points[square.index()] = points as i16;
        model.at(square)
    }

    pub fn with_move(mut self, origin: Square, die: Die, target: Option<Square>) -> Self {
        self.targets[origin.index()][die as usize] = target;
        self.plays_fair &= target.is_none();
        self.at(origin)
    }

    pub fn at(self, focus: Square) -> Self {
        Self { focus: Some(focus), ..self }
    }

    /// What becomes of a piece that takes a die, or `None` if it may not. A pass leaves it as it is.
    /// `left` has a bit for each square that a piece has left.
    pub fn play(&self, pieces: &[Piece], left: u64, mover: usize, die: Die) -> Option<(Piece, i16)> {
        let piece = pieces[mover];
        if piece.square == Square::GOAL {
            return self.finished_piece_passes.then_some((piece, 0));
        }
        let targets = &self.targets[piece.square.index()];
        let route = if piece.square.blue().is_some() { piece.square } else { piece.route };
        let is_taken = |square: Square| {
            let arriving = Piece { square, route };
            let blocks = |standing| {
                self.blocks
                    .as_ref()
                    .map_or_else(|| collide(arriving, standing), |rule| rule(arriving, standing))
            };
            let counts = |other| (other != mover || self.blocks_itself) && Some(other) != self.never_blocks;
            (left & self.sticky) >> square.index() & 1 == 1
                || pieces.iter().enumerate().any(|(other, &standing)| counts(other) && blocks(standing))
        };
        let square = targets[die as usize]?;
        if is_taken(square)
            || (self.cannot_jump && targets[..die as usize].iter().flatten().any(|&on_way| is_taken(on_way)))
        {
            return self.blocked_move_passes.then_some((piece, 0));
        }
        Some((Piece { square, route }, self.points[square.index()]))
    }
}
