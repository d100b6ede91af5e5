//! The candidates and constraints that singles leave open, numbered densely to fit in the cache.

use crate::Grid;
use crate::solve::cover::{Cover, Options, Placement};

/// The number of a placement that was open at the root.
pub type Candidate = u16;

/// The number of a constraint that was open at the root.
pub type Constraint = u16;

/// An exact cover: one member of each constraint must be placed.
pub struct Problem {
    /// For each candidate, its four constraints and its position among the members of each.
    pub constraints_of: Vec<[(Constraint, u8); 4]>,
    /// The members of all the constraints, each followed by those of the next.
    members: Vec<Candidate>,
    /// Where the members of each constraint start, and where those of the last end.
    starts: Vec<u32>,
    placements: Vec<Placement>,
    /// A grid that is right in the cells that singles decide.
    decided: Grid,
}

impl Problem {
    pub fn new(cover: &Cover, root: &Options) -> Problem {
        let (mut members, mut starts) = (Vec::new(), vec![0]);
        let (mut placements, mut constraints_of) = (Vec::new(), Vec::new());
        // For each placement, its candidate and how many of its constraints have come so far.
        let mut met: Vec<(Candidate, u8)> = vec![(0, 0); cover.placements()];
        for (constraint, open) in root.open().enumerate() {
            for (position, placement) in cover.placements_in(root, open).into_iter().enumerate() {
                let (candidate, count) = &mut met[placement.index()];
                if *count == 0 {
                    *candidate = placements.len() as Candidate;
                    placements.push(placement);
                    constraints_of.push([(0, 0); 4]);
                }
                constraints_of[usize::from(*candidate)][usize::from(*count)] =
                    (constraint as Constraint, position as u8);
                *count += 1;
                members.push(*candidate);
            }
            starts.push(members.len() as u32);
        }
        Problem { constraints_of, members, starts, placements, decided: cover.grid(root) }
    }

    pub fn candidates(&self) -> usize {
        self.placements.len()
    }

    pub fn constraints(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn members(&self, constraint: Constraint) -> &[Candidate] {
        let constraint = usize::from(constraint);
        &self.members[self.starts[constraint] as usize..self.starts[constraint + 1] as usize]
    }

    /// The grid of the candidates `placed`, which must meet every constraint.
    pub fn grid(&self, placed: &[Candidate]) -> Grid {
        let mut grid = self.decided.clone();
        for placement in placed.iter().map(|&candidate| self.placements[usize::from(candidate)]) {
            grid.set(placement.cell(), placement.digit());
        }
        grid
    }
}
