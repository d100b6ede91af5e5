//! The one type for every kind of puzzle.

use std::borrow::Cow;
use std::sync::Arc;

use super::constraint::{Constraint, ConstraintError, normalize_constraints};
use super::{Cell, Digit, DigitSet, Feature, Grid, Layout, Shape, Unsupported};

/// Givens and, optionally, pencil marks (the candidates that each other cell may hold) and the
/// constraints of a [variant](crate::variant).
///
/// A *classic* puzzle has only givens. It allocates nothing up to 9×9, and
/// [`as_classic`](Self::as_classic) is the checked conversion for code that takes nothing else.
///
/// Pencil marks are stored as stated: a digit remains a candidate of a cell even if a given in the
/// same house excludes it.
///
/// `Display` and `FromStr` use the one-line form of a [`Grid`] for a classic puzzle. With pencil
/// marks, the line has one character for each digit of each cell, which is 729 for 9×9: the digit
/// if it is a candidate, and `.` otherwise. A variant is a constraint string.
///
/// ```
/// use sudoku_solvers::{Cell, Digit, Puzzle};
///
/// let mut puzzle: Puzzle = "1.....2..3.....4".parse()?;
/// assert!(puzzle.as_classic().is_some());
/// puzzle.eliminate(Cell::new(1), Digit::new(3).unwrap());
/// assert!(puzzle.as_classic().is_none());
/// assert!(puzzle.to_string().starts_with("1...12.41234"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    /// `None` exactly if every empty cell has all digits as candidates.
    candidates: Option<Arc<[DigitSet]>>,
    /// `None` if there are none. The `Vec` keeps the pointer thin, and so the puzzle small.
    constraints: Option<Arc<Vec<Constraint>>>,
}

/// A [`Puzzle`], or a [`Grid`] that holds the givens of a classic puzzle.
pub trait AsPuzzle {
    /// Returns the puzzle. A grid is copied.
    fn as_puzzle(&self) -> Cow<'_, Puzzle>;
}

impl Puzzle {
    /// Creates the puzzle whose candidates are those for which `is_candidate` returns true.
    ///
    /// A cell with one candidate is a given, unless it is an unfilled naked single. As in Sukaku
    /// Explainer, that is the case if a peer with several candidates still has the same digit.
    pub fn from_fn(shape: Shape, mut is_candidate: impl FnMut(Cell, Digit) -> bool) -> Puzzle {
        let digits =
            |cell| shape.digits().iter().filter(|&digit| is_candidate(cell, digit)).collect();
        Puzzle::from_candidates(shape, &Vec::from_iter(shape.cells().map(digits)))
    }

    /// Same as [`from_fn`](Self::from_fn), with one set in `candidates` for each cell.
    pub(crate) fn from_candidates(shape: Shape, candidates: &[DigitSet]) -> Puzzle {
        let mut givens = Grid::empty(shape);
        for (cell, digits) in shape.cells().zip(candidates) {
            digits.single().inspect(|&digit| givens.set(cell, digit));
        }
        let mut puzzle = Puzzle::with_candidates(givens, candidates.into());
        puzzle.find_naked_singles().into_iter().for_each(|cell| puzzle.givens.clear(cell));
        puzzle
    }

    pub(super) fn with_candidates(givens: Grid, candidates: Arc<[DigitSet]>) -> Puzzle {
        let all_digits = givens.shape().digits();
        let has_marks = givens.empty_cells().any(|cell| candidates[cell.index()] != all_digits);
        Puzzle { candidates: has_marks.then_some(candidates), ..givens.into() }
    }

    /// Returns this puzzle with `constraints` after its own. A repeated global rule is dropped.
    ///
    /// It is an error if an argument does not fit the grid. Constraints that cannot be satisfied,
    /// such as an impossible sum, make an unsolvable puzzle.
    pub fn with_constraints(self, constraints: Vec<Constraint>) -> Result<Puzzle, ConstraintError> {
        let all = self.constraints().iter().cloned().chain(constraints);
        let all = normalize_constraints(self.shape(), all)?;
        Ok(Puzzle { constraints: (!all.is_empty()).then(|| Arc::new(all)), ..self })
    }

    /// The named constraints, in the order of their addition.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        self.constraints.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Whether the puzzle has a constraint.
    #[inline]
    pub fn is_variant(&self) -> bool {
        self.constraints.is_some()
    }

    /// Whether the boxes are houses, which is the case without the constraint `NoBoxes`.
    #[inline]
    pub fn has_boxes(&self) -> bool {
        !self.constraints().iter().any(|constraint| matches!(constraint, Constraint::NoBoxes))
    }

    /// Returns the givens whose digit is still a candidate of an undecided peer. Some programs
    /// never eliminate a digit from its peers, so the result is empty if the puzzle has no other
    /// marks, or if it would exceed a fifth of the cells.
    fn find_naked_singles(&self) -> Vec<Cell> {
        if !self.has_marks() {
            return Vec::new();
        }
        let is_in_peer = |&(cell, digit): &(Cell, Digit)| {
            let mut peers =
                self.shape().layout().peers_of(cell).iter().map(|&peer| self.candidates(peer));
            peers.any(|digits| digits.has_several() && digits.contains(digit))
        };
        let cells = Vec::from_iter(self.givens.givens().filter(is_in_peer).map(|(cell, _)| cell));
        if 5 * cells.len() > self.shape().area() { Vec::new() } else { cells }
    }

    /// The shape of the grid.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The layout of the houses. With `NoBoxes`, it repeats the rows as the boxes.
    #[inline]
    pub(crate) fn layout(&self) -> &'static Layout {
        let shape = self.shape();
        if self.has_boxes() { shape } else { Shape::without_boxes(shape.side()) }.layout()
    }

    /// Returns the cells of each row, each column and, if the puzzle has boxes, each box.
    pub(crate) fn list_standard_houses(&self) -> impl Iterator<Item = &'static [Cell]> {
        let shape = self.shape();
        let houses = shape.houses().take(shape.side() * if self.has_boxes() { 3 } else { 2 });
        houses.map(move |house| shape.layout().cells_of(house))
    }

    /// The filled cells. Unless the puzzle is classic, this grid alone is a different puzzle.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// Returns the givens if they are the whole puzzle.
    #[inline]
    pub fn as_classic(&self) -> Option<&Grid> {
        (!self.has_marks() && !self.is_variant()).then_some(&self.givens)
    }

    /// Same as [`as_classic`](Self::as_classic), with an error that names the first other feature.
    #[inline]
    pub fn require_classic(&self) -> Result<&Grid, Unsupported> {
        self.require_features(&[]).map(|()| &self.givens)
    }

    /// Checks that every feature of the puzzle is in `supported`.
    #[inline]
    pub fn require_features(&self, supported: &[Feature]) -> Result<(), Unsupported> {
        let unsupported = self.features().find(|feature| !supported.contains(feature));
        unsupported.map_or(Ok(()), |feature| Err(Unsupported(feature)))
    }

    /// The features that the puzzle has, with one for each constraint. A classic puzzle has none.
    #[inline]
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        let kinds = self.constraints().iter().map(Constraint::kind);
        kinds.map(Feature::Constraint).chain(self.has_marks().then_some(Feature::PencilMarks))
    }

    /// Whether an empty cell lacks a candidate.
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.candidates.is_some()
    }

    /// The candidates of `cell` as stated. A given has only its digit.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        match &self.candidates {
            Some(candidates) => candidates[cell.index()],
            None => self.givens.get(cell).map_or(self.shape().digits(), DigitSet::only),
        }
    }

    /// The digits that the pencil marks exclude from the empty cells, in row-major order.
    #[inline]
    pub fn eliminations(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.candidates.iter().flat_map(move |candidates| {
            self.givens.empty_cells().flat_map(move |cell| {
                let excluded = self.shape().digits() - candidates[cell.index()];
                excluded.iter().map(move |digit| (cell, digit))
            })
        })
    }

    /// Removes `digit` from the candidates of `cell`. A given that loses its digit becomes an
    /// empty cell with no candidates, so the puzzle has no solution.
    pub fn eliminate(&mut self, cell: Cell, digit: Digit) {
        if !self.candidates(cell).contains(digit) {
            return;
        }
        let stated = self.candidates.take();
        let mut candidates = stated
            .unwrap_or_else(|| self.shape().cells().map(|cell| self.candidates(cell)).collect());
        Arc::make_mut(&mut candidates)[cell.index()].remove(digit);
        self.candidates = Some(candidates);
        self.givens.clear(cell);
    }

    /// Returns the puzzle that has `givens`, no pencil marks and the constraints of this one.
    pub(super) fn apply_constraints_to(&self, givens: Grid) -> Puzzle {
        Puzzle { givens, candidates: None, constraints: self.constraints.clone() }
    }

    /// Returns this puzzle with `givens`, which must include its own givens.
    pub(crate) fn with_givens(&self, givens: Grid) -> Puzzle {
        if !self.has_marks() {
            return self.apply_constraints_to(givens);
        }
        let digits = |cell| givens.get(cell).map_or(self.candidates(cell), DigitSet::only);
        let candidates = self.shape().cells().map(digits).collect();
        Puzzle {
            constraints: self.constraints.clone(),
            ..Puzzle::with_candidates(givens, candidates)
        }
    }
}

/// The puzzle is classic, unless the shape has no boxes: then it has the constraint `NoBoxes`.
impl From<Grid> for Puzzle {
    #[inline]
    fn from(givens: Grid) -> Puzzle {
        let has_boxes = givens.shape().has_boxes();
        let constraints = (!has_boxes).then(|| Arc::new(vec![Constraint::NoBoxes]));
        Puzzle { givens, candidates: None, constraints }
    }
}

/// A puzzle equals a grid if it is classic and has those givens.
impl PartialEq<Grid> for Puzzle {
    fn eq(&self, grid: &Grid) -> bool {
        self.as_classic() == Some(grid)
    }
}

impl AsPuzzle for Puzzle {
    #[inline]
    fn as_puzzle(&self) -> Cow<'_, Puzzle> {
        Cow::Borrowed(self)
    }
}

impl AsPuzzle for Grid {
    #[inline]
    fn as_puzzle(&self) -> Cow<'_, Puzzle> {
        Cow::Owned(self.clone().into())
    }
}

impl<T: AsPuzzle + ?Sized> AsPuzzle for &T {
    #[inline]
    fn as_puzzle(&self) -> Cow<'_, Puzzle> {
        (**self).as_puzzle()
    }
}
