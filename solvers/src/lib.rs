//! Sudoku grids from 4×4 to 25×25, and the algorithms that work on them.
//!
//! ```
//! use sudoku_solvers::{Grid, Shape, solve::Verdict};
//!
//! let puzzle: Grid = "1.....2..3.....4".parse()?;
//! assert_eq!(puzzle.solve().unwrap().to_string(), "1243342143122134");
//! assert_eq!(puzzle.check(), Verdict::Unique);
//!
//! let empty = Grid::empty(Shape::with_side(4)?);
//! assert_eq!(empty.count_solutions(), 288u32.into());
//! assert_eq!(empty.solutions().filter(|grid| grid.values()[0] == 1).count(), 72);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Those methods pick the fastest algorithm and take as long as it needs. To choose an algorithm,
//! set a [`Deadline`] or work in batches, see [`solve`], [`count`], [`rate`] and [`generate`].
//! For killer, jigsaw and other constraints, see [`variant`].
//!
//! | Feature | Adds |
//! |---|---|
//! | `formats` (default) | The `formats` module, which reads puzzle files |
//! | `engine` (default) | `solve::Engine`, which runs another program as a solver, on Unix |
//! | `ilp` | `solve::Ilp`. Its HiGHS needs cmake, a C++ compiler and libclang to build |
//! | `sat` | `solve::Sat`. Its CaDiCaL needs a C++ compiler and libclang to build |
//! | `serde` | Grids, shapes, tiers, SERs, verdicts, symmetries and generator methods as strings |

#![warn(missing_docs)]

pub mod count;
pub mod draw;
#[cfg(feature = "formats")]
pub mod formats;
pub mod generate;
pub mod grade;
mod grid;
pub mod rate;
#[cfg(feature = "serde")]
mod serialize;
pub mod solve;
mod support;
pub mod variant;
mod vector;

pub use grid::{
    AsPuzzle, Cell, Clash, Class, Digit, DigitSet, Feature, Flaw, Grid, GridError, House, Layout,
    NoCanonicalForm, Puzzle, PuzzleError, Shape, ShapeError, Transform, Unsupported,
};
pub use rate::tier::Tier;
use support::deadline::Watch;
pub use support::deadline::{CancelFlag, Deadline, Expired};
pub use support::names::UnknownName;
pub use support::random;
