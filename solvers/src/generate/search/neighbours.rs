//! The puzzles one move away: take out one clue and put in another, in every way.
//!
//! Under a symmetry, a move takes out and puts in a whole orbit of matching cells.

use rayon::prelude::*;

use crate::generate::GenerateError;
use crate::grid::PartialGrid;
use crate::solve::{Simd, Solver, Verdict};
use crate::{Cell, Deadline, Grid};

/// The neighbours of `puzzle` that have one solution, in a fixed order.
pub fn neighbours(
    puzzle: &Grid,
    orbits: &[Vec<Cell>],
    deadline: &Deadline,
) -> Result<Vec<Grid>, GenerateError> {
    let without = |removed: &Vec<Cell>| {
        deadline.check()?;
        let mut rest = puzzle.clone();
        removed.iter().for_each(|&cell| rest.clear(cell));
        let mut partial = PartialGrid::new(&rest).expect("a puzzle with a solution has no clash");
        let mut grids = Vec::with_capacity(256);
        for added in orbits.iter().filter(|orbit| rest.get(orbit[0]).is_none()) {
            fill(&mut partial, added, &mut grids);
        }
        let verdicts = Simd.check_batch(&Vec::from_iter(&grids), &Deadline::never);
        let unique =
            grids.into_iter().zip(verdicts).filter(|(_, verdict)| *verdict == Ok(Verdict::Unique));
        Ok(unique.map(|(grid, _)| grid).collect::<Vec<Grid>>())
    };
    let given = orbits.par_iter().filter(|orbit| puzzle.get(orbit[0]).is_some());
    Ok(given.map(without).collect::<Result<Vec<_>, GenerateError>>()?.concat())
}

/// Adds to `grids` every way to fill `cells` without a clash.
fn fill(partial: &mut PartialGrid, cells: &[Cell], grids: &mut Vec<Grid>) {
    let Some((&cell, rest)) = cells.split_first() else {
        return grids.push(partial.grid().clone());
    };
    let blank = partial.blank(cell, partial.grid().shape().layout());
    for digit in partial.candidates(blank).iter() {
        partial.place(blank, digit);
        fill(partial, rest, grids);
        partial.erase(blank, digit);
    }
}
