//! The rules of inference, one function each.
//!
//! A rule sweeps the whole board once, and says whether it changed anything.

use super::board::{Board, Halt, MAX_HOUSES};
use crate::grid::PerShape;
use crate::solve::trace::{Constraint, Event, Note, Observer, Reason};
use crate::{Cell, Digit, DigitSet, House, Shape, UnknownName};

/// How much a search infers before it branches. Each level adds to those before it.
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
#[strum(parse_err_ty = UnknownName, parse_err_fn = Inference::unknown)]
pub enum Inference {
    /// A digit that is placed is ruled out of the cell's row, column and box, and that is all.
    Peers,
    /// A cell with one candidate is filled, and one with none is a dead end.
    NakedSingles,
    /// A digit with one place in a house goes there, and one with none is a dead end.
    HiddenSingles,
    /// Where a box crosses a line, a digit that one of them needs there leaves the rest of the other.
    LockedCandidates,
    /// Naked and hidden pairs.
    Pairs,
    /// Each candidate is tried, and ruled out if the singles that follow lead to a dead end.
    Probing,
}

impl Inference {
    /// Every level, the weakest first.
    pub const ALL: [Inference; 6] = [
        Self::Peers,
        Self::NakedSingles,
        Self::HiddenSingles,
        Self::LockedCandidates,
        Self::Pairs,
        Self::Probing,
    ];

    /// The name that `Display` writes and `FromStr` reads.
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn unknown(word: &str) -> UnknownName {
        UnknownName::of::<Inference>(word, "level of inference", "levels")
    }

    /// Applies this level's rules until none finds more. A rule waits until all cheaper ones fail.
    pub(super) fn apply(self, board: &mut Board, observer: &mut impl Observer) -> Result<(), Halt> {
        while (self >= Self::NakedSingles && naked_singles(board, observer)?)
            || (self >= Self::HiddenSingles && hidden_singles(board, observer)?)
            || (self >= Self::LockedCandidates && locked_candidates(board, observer))
            || (self >= Self::Pairs && naked_pairs(board, observer))
            || (self >= Self::Pairs && hidden_pairs(board, observer))
            || (self >= Self::Probing && probing(board, observer)?)
        {}
        Ok(())
    }
}

/// A cell with one candidate holds it.
fn naked_singles(board: &mut Board, observer: &mut impl Observer) -> Result<bool, Halt> {
    let mut changed = false;
    board.work.add(board.shape().area());
    for cell in board.shape().cells() {
        if board.grid().get(cell).is_none() & !board.candidates(cell).has_several() {
            let constraint = Constraint::Cell(cell);
            let digit = board.candidates(cell).pop().ok_or(Halt::DeadEnd(constraint))?;
            observer.note(|| Note::Found(Event::Single { cell, digit, constraint }));
            board.place(cell, digit);
            changed = true;
        }
    }
    Ok(changed)
}

/// A digit with one place in a house goes there.
fn hidden_singles(board: &mut Board, observer: &mut impl Observer) -> Result<bool, Halt> {
    let mut changed = false;
    for house in board.shape().houses() {
        for digit in (board.missing(house) - Seen::in_house(board, house).twice).iter() {
            let constraint = Constraint::Digit(house, digit);
            let cell = board.places(house, digit).next().ok_or(Halt::DeadEnd(constraint))?;
            observer.note(|| Note::Found(Event::Single { cell, digit, constraint }));
            board.place(cell, digit);
            changed = true;
        }
    }
    Ok(changed)
}

/// If a box has a digit only where a line crosses it, the rest of the line cannot hold that digit.
/// The same goes with line and box exchanged.
fn locked_candidates(board: &mut Board, observer: &mut impl Observer) -> bool {
    let mut changed = false;
    for crossings in Crossing::of_rows_and_columns(board.shape()) {
        let digits: Vec<DigitSet> =
            crossings.iter().map(|crossing| crossing.digits(board)).collect();
        let mut seen = [Seen::default(); MAX_HOUSES];
        for (crossing, &digits) in crossings.iter().zip(&digits) {
            seen[crossing.line.index()].add(digits);
            seen[crossing.block.index()].add(digits);
        }
        board.work.add(board.shape().area() + 4 * crossings.len());
        for (Crossing { line, block, cells }, &digits) in crossings.iter().zip(&digits) {
            for (home, other) in [(*block, *line), (*line, *block)] {
                let locked = (digits - seen[home.index()].twice) & seen[other.index()].twice;
                if !locked.is_empty() {
                    let reason = Reason::LockedCandidates(home);
                    for &cell in board.scan(other).iter().filter(|cell| !cells.contains(cell)) {
                        changed |= eliminate(board, cell, locked, reason, observer);
                    }
                }
            }
        }
    }
    changed
}

/// Two cells of a house with the same two candidates take both, so no other cell there can.
fn naked_pairs(board: &mut Board, observer: &mut impl Observer) -> bool {
    let mut changed = false;
    board.work.add(board.shape().area());
    for first in board.shape().cells() {
        let pair = board.candidates(first);
        if pair.len() != 2 {
            continue;
        }
        for house in board.layout.houses_of(first) {
            let cells = board.scan(house);
            let is_twin = |cell: &&Cell| (**cell > first) & (board.candidates(**cell) == pair);
            let Some(&second) = cells.iter().find(is_twin) else { continue };
            for &cell in cells.iter().filter(|&&cell| cell != first && cell != second) {
                changed |= eliminate(board, cell, pair, Reason::NakedPair(house), observer);
            }
        }
    }
    changed
}

/// Two digits with the same two places in a house take both, so no other digit can go there.
fn hidden_pairs(board: &mut Board, observer: &mut impl Observer) -> bool {
    let mut changed = false;
    for house in board.shape().houses() {
        let seen = Seen::in_house(board, house);
        let with_two_places = seen.twice - seen.thrice;
        if !with_two_places.has_several() {
            continue;
        }
        let cells = board.scan(house);
        for (index, &first) in cells.iter().enumerate() {
            let digits = board.candidates(first) & with_two_places;
            if !digits.has_several() {
                continue;
            }
            board.work.add(cells.len());
            for &second in &cells[index + 1..] {
                let shared = digits & board.candidates(second);
                if shared.has_several() {
                    let others = board.shape().digits() - shared.iter().take(2).collect();
                    for cell in [first, second] {
                        changed |=
                            eliminate(board, cell, others, Reason::HiddenPair(house), observer);
                    }
                }
            }
        }
    }
    changed
}

/// A candidate whose singles lead to a dead end is wrong.
fn probing(board: &mut Board, observer: &mut impl Observer) -> Result<bool, Halt> {
    let mut changed = false;
    // What a harmless probe placed is harmless too, so this sweep need not probe it.
    let mut harmless = vec![DigitSet::EMPTY; board.shape().area()];
    for cell in board.shape().cells() {
        while let Some(digit) = (board.candidates(cell) - harmless[cell.index()]).pop() {
            board.work.check().map_err(Halt::Stop)?;
            if let Some(after) = probe(board, cell, digit) {
                board.work.add(board.shape().area());
                after
                    .grid()
                    .givens()
                    .for_each(|(cell, digit)| harmless[cell.index()].insert(digit));
            } else {
                changed |= eliminate(board, cell, DigitSet::only(digit), Reason::Probing, observer);
                Inference::Pairs.apply(board, observer)?;
            }
        }
    }
    Ok(changed)
}

/// The board after `digit` in `cell` and the singles that follow, unless they meet a dead end.
fn probe<'a>(board: &Board<'a>, cell: Cell, digit: Digit) -> Option<Board<'a>> {
    let mut copy = board.copy();
    copy.place(cell, digit);
    Inference::HiddenSingles.apply(&mut copy, &mut ()).ok().map(|()| copy)
}

/// Rules `digits` out of `cell`, and says whether it had any of them.
fn eliminate(
    board: &mut Board,
    cell: Cell,
    digits: DigitSet,
    reason: Reason,
    observer: &mut impl Observer,
) -> bool {
    let lost = board.candidates(cell) & digits;
    for digit in lost.iter() {
        observer.note(|| Note::Found(Event::Elimination { cell, digit, reason }));
        board.remove(cell, digit);
    }
    !lost.is_empty()
}

/// The digits that are in at least one, two and three of some sets.
#[derive(Clone, Copy, Default)]
struct Seen {
    once: DigitSet,
    twice: DigitSet,
    thrice: DigitSet,
}

impl Seen {
    /// Counts the candidates of the cells of `house`.
    #[inline]
    fn in_house(board: &Board, house: House) -> Seen {
        let mut seen = Seen::default();
        board.scan(house).iter().for_each(|&cell| seen.add(board.candidates(cell)));
        seen
    }

    fn add(&mut self, digits: DigitSet) {
        self.thrice = self.thrice | (self.twice & digits);
        self.twice = self.twice | (self.once & digits);
        self.once = self.once | digits;
    }
}

/// The cells that a row or column shares with a box.
struct Crossing {
    line: House,
    block: House,
    cells: Vec<Cell>,
}

impl Crossing {
    /// The crossings of all rows, and those of all columns.
    fn of_rows_and_columns(shape: Shape) -> &'static [Vec<Crossing>; 2] {
        static CROSSINGS: PerShape<[Vec<Crossing>; 2]> = PerShape::new();
        CROSSINGS.get(shape, |shape| {
            let lines = |skipped: usize| shape.houses().skip(skipped).take(shape.side());
            [lines(0), lines(shape.side())]
                .map(|lines| lines.flat_map(|line| Crossing::along(shape, line)).collect())
        })
    }

    fn along(shape: Shape, line: House) -> impl Iterator<Item = Crossing> {
        let box_of = move |cell: Cell| shape.houses_of(cell)[2];
        let runs = shape.layout().cells_of(line).chunk_by(move |&a, &b| box_of(a) == box_of(b));
        runs.map(move |cells| Crossing { line, block: box_of(cells[0]), cells: cells.to_vec() })
    }

    /// The candidates of its cells together.
    fn digits(&self, board: &Board) -> DigitSet {
        self.cells.iter().fold(DigitSet::EMPTY, |digits, &cell| digits | board.candidates(cell))
    }
}
