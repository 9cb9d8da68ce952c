//! The track. Everything about it is computed from [`ROUTES`], while compiling.

/// The four routes. A label is a square's points, and a prime marks the inner one of two twins.
/// The first step of each shortcut is a blue arrow; every other step is a red one.
#[rustfmt::skip]
const ROUTES: [&[&str]; 4] = [
    &["start", "2", "4", "6", "8", "10", "12", "14", "16", "18", "20", "22", "24", "26", "28", "30",
      "32", "34", "36", "38", "40", "goal"],
    &["10", "13", "16'", "19", "25", "30'", "35", "40"],
    &["20", "22'", "24'", "25"],
    &["30", "28'", "27", "26'", "25"],
];

pub(crate) const SQUARES: usize = 33;
pub(super) const FACES: usize = 5;
/// A piece is home after this many moves at the latest: the ring is the longest way.
pub(super) const LONGEST_WAY: usize = ROUTES[0].len() - 1;

/// The face of a die, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Die {
    One,
    Two,
    Three,
    Four,
    Five,
}

impl Die {
    /// Every face, from 1 up.
    pub const ALL: [Self; FACES] = [Self::One, Self::Two, Self::Three, Self::Four, Self::Five];

    /// The die with this face, if there is one.
    pub fn new(face: i64) -> Option<Self> {
        Self::ALL.get(usize::try_from(face).ok()?.checked_sub(1)?).copied()
    }

    /// The number of steps.
    pub const fn face(self) -> usize {
        self as usize + 1
    }
}

/// One of the 33 squares, the start and the goal included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(pub(super) u8);

struct Track {
    labels: [&'static str; SQUARES],
    points: [u8; SQUARES],
    red: [Square; SQUARES],
    blue: [Option<Square>; SQUARES],
}

const TRACK: Track = {
    let goal = Square::GOAL;
    let mut track =
        Track { labels: [""; SQUARES], points: [0; SQUARES], red: [goal; SQUARES], blue: [None; SQUARES] };
    let mut route = 0;
    while route < ROUTES.len() {
        let (mut step, mut previous) = (0, 0);
        while step < ROUTES[route].len() {
            let label = ROUTES[route][step];
            // Squares are numbered in order of first mention.
            let mut square = 0;
            while !track.labels[square].is_empty() && !track.labels[square].eq_ignore_ascii_case(label) {
                square += 1;
            }
            track.labels[square] = label;
            track.points[square] = leading_number(label.as_bytes(), 0);
            if route > 0 && step == 1 {
                track.blue[previous] = Some(Square(square as u8));
            } else if step > 0 {
                track.red[previous] = Square(square as u8);
            }
            (step, previous) = (step + 1, square);
        }
        route += 1;
    }
    track
};

const fn leading_number(text: &[u8], so_far: u8) -> u8 {
    match text {
        [digit @ b'0'..=b'9', rest @ ..] => leading_number(rest, so_far * 10 + (*digit - b'0')),
        _ => so_far,
    }
}

static TARGETS: [[Square; SQUARES]; FACES] = {
    let mut targets = [[Square::GOAL; SQUARES]; FACES];
    let mut index = 0;
    while index < FACES * SQUARES {
        let (face, square) = (index / SQUARES, index % SQUARES);
        targets[face][square] =
            if face == 0 { Square(square as u8) } else { targets[face - 1][square] }.step(face == 0);
        index += 1;
    }
    targets
};

static GAINS: [[i16; SQUARES]; FACES] = {
    let (mut gains, mut index) = ([[0; SQUARES]; FACES], 0);
    while index < FACES * SQUARES {
        let (face, square) = (index / SQUARES, index % SQUARES);
        gains[face][square] = TARGETS[face][square].points() as i16;
        index += 1;
    }
    gains
};

impl Square {
    /// Where the pieces wait.
    pub const START: Self = Self(0);
    /// Where they finish.
    pub const GOAL: Self = Self(LONGEST_WAY as u8);

    /// Every square.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..SQUARES as u8).map(Self)
    }

    /// A number below 33.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Such as `"start"`, `"16"` or `"16'"`.
    pub const fn label(self) -> &'static str {
        TRACK.labels[self.index()]
    }

    /// What a move that ends here scores.
    #[inline]
    pub const fn points(self) -> u16 {
        TRACK.points[self.index()] as u16
    }

    /// What a move from here scores.
    #[inline(always)]
    pub(super) fn gain(self, die: Die) -> i16 {
        GAINS[die as usize][self.index()]
    }

    /// Where the red arrow leads. The goal leads to itself.
    pub const fn red(self) -> Self {
        TRACK.red[self.index()]
    }

    /// Where the blue arrow leads, if the square is blue.
    pub const fn blue(self) -> Option<Self> {
        TRACK.blue[self.index()]
    }

    /// Where one step leads. Only the first step of a move takes a blue arrow.
    pub const fn step(self, is_first: bool) -> Self {
        match self.blue() {
            Some(shortcut) if is_first => shortcut,
            _ => self.red(),
        }
    }

    /// Where a move from here ends.
    #[inline]
    pub fn after(self, die: Die) -> Self {
        TARGETS[die as usize][self.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn targets(label: &str) -> [&'static str; FACES] {
        let square = Square::all().find(|square| square.label() == label).unwrap();
        Die::ALL.map(|die| square.after(die).label())
    }

    #[test]
    fn only_a_move_that_begins_on_blue_turns() {
        assert_eq!(targets("6"), ["8", "10", "12", "14", "16"]);
        assert_eq!(targets("10"), ["13", "16'", "19", "25", "30'"]);
        assert_eq!(targets("20"), ["22'", "24'", "25", "30'", "35"]);
        assert_eq!(targets("30"), ["28'", "27", "26'", "25", "30'"]);
        assert_eq!(targets("30'"), ["35", "40", "goal", "goal", "goal"]);
    }

    #[test]
    fn every_square_has_its_points() {
        assert_eq!(Square::GOAL.label(), "goal");
        assert_eq!(Square::all().filter(|square| square.points() > 0).count(), 31);
        assert_eq!(Square::all().map(Square::points).sum::<u16>(), 685);
    }
}
