//! The ways to pick what a search branches on.

use super::board::Board;
use crate::solve::trace::Constraint;
use crate::{Cell, Digit, DigitSet, House, Shape, UnknownName};

/// What a search branches on when its inference has run out. Ties go to the first.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = UnknownName, parse_err_fn = Branching::unknown)]
pub enum Branching {
    /// The first blank cell in reading order.
    First,
    /// The cell with the fewest candidates.
    FewestCandidates,
    /// That cell, unless a digit has fewer places in some house: then that digit's places.
    FewestOptions,
}

impl Branching {
    /// Every way of branching, the simplest first.
    pub const ALL: [Branching; 3] = [Self::First, Self::FewestCandidates, Self::FewestOptions];

    /// The name that `Display` writes and `FromStr` reads.
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn unknown(word: &str) -> UnknownName {
        UnknownName::of::<Branching>(word, "way of branching", "ways")
    }

    /// The constraint to branch on, or `None` if the grid is full.
    pub(super) fn pick(self, board: &Board) -> Option<Constraint> {
        match self {
            Branching::First => first_blank(board).map(Constraint::Cell),
            Branching::FewestCandidates => fewest_candidates(board).map(Constraint::Cell),
            Branching::FewestOptions => fewest_options(board),
        }
    }
}

fn first_blank(board: &Board) -> Option<Cell> {
    board.grid().empty_cells().next().inspect(|cell| board.work.add(cell.index()))
}

/// The scan ends at a cell with one candidate or none, since placing it costs no guess.
fn fewest_candidates(board: &Board) -> Option<Cell> {
    let (mut best, mut fewest) = (None, usize::MAX);
    for cell in board.grid().empty_cells() {
        let candidates = board.candidates(cell);
        if !candidates.has_several() {
            board.work.add(cell.index());
            return Some(cell);
        }
        if candidates.len() < fewest {
            (best, fewest) = (Some(cell), candidates.len());
        }
    }
    board.work.add(board.shape().area());
    best
}

fn fewest_options(board: &Board) -> Option<Constraint> {
    let cell = fewest_candidates(board)?;
    let (mut best, mut fewest) = (Constraint::Cell(cell), board.candidates(cell).len());
    for house in board.shape().houses() {
        if fewest <= 1 {
            break;
        }
        if let Some((digit, places)) = rarest_digit(board, house, fewest) {
            (best, fewest) = (Constraint::Digit(house, digit), places);
        }
    }
    Some(best)
}

/// The missing digit with the fewest places in `house`, and how many, if that is below `limit`.
fn rarest_digit(board: &Board, house: House, limit: usize) -> Option<(Digit, usize)> {
    // `more_than[n]` holds the digits that have more than `n` places in the cells read so far.
    let more_than = &mut [DigitSet::EMPTY; Shape::MAX_SIDE][..limit];
    for &cell in board.scan(house) {
        let mut carried = board.candidates(cell);
        for digits in more_than.iter_mut() {
            (*digits, carried) = (*digits | carried, *digits & carried);
        }
    }
    board.work.add(board.shape().side() * (limit - 1));
    (0..limit).find_map(|places| Some(((board.missing(house) - more_than[places]).pop()?, places)))
}
