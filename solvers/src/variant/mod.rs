//! Variant Sudoku: named constraints, such as cages, regions, lines and dots.
//!
//! A [`Puzzle`](crate::Puzzle) with constraints is a *variant*. Its one-line form is the constraint
//! string of [Interactive Sudoku Solver](https://github.com/sigh/Interactive-Sudoku-Solver), whose
//! names and meanings the constraints follow. Solvers see only the few primitives that `compile.rs`
//! translates them to, so a new constraint changes no solver.
//!
//! ```
//! use sudoku_solvers::variant::Constraint;
//! use sudoku_solvers::{Cell, Puzzle};
//!
//! let puzzle: Puzzle = ".Shape~4x4.~R4C4_2.AntiKnight".parse()?;
//! let thermo = Constraint::Thermo([0, 1, 2].map(Cell::new).into());
//! let puzzle = puzzle.with_constraints(vec![thermo])?;
//! assert_eq!(puzzle.to_string(), ".Shape~4x4.~R4C4_2.AntiKnight.Thermo~R1C1~R1C2~R1C3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod automaton;
mod builders;
pub(crate) mod compile;
mod killer;
pub(crate) mod mask;
pub(crate) mod primitive;

pub use builders::{GlobalRule, build_cages, build_jigsaw};
pub use killer::{is_killer_string, is_sumocue_string, parse_killer_string, parse_sumocue_string};

pub use crate::grid::constraint::{
    Constraint, ConstraintError, ConstraintKind, Diagonal, Line, MAX_SIDE, MAX_TEXT_LENGTH,
    PairLine, Violation, is_constraint_string, list_adjacent_pairs, list_boxes, list_disjoint_sets,
    list_little_killer_cells, list_windows,
};
