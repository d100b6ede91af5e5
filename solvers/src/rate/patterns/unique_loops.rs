//! Unique rectangles and loops.
//!
//! Take cells that meet each of their houses exactly twice, and in which two digits can alternate.
//! If they held only those two, the digits could swap and the puzzle would have two solutions.
//! So at least one of the cells holds some other, *extra* digit. Those cells are the *roof*.
//!
//! Every cell of a loop must still have both digits as candidates. A missing one may be an
//! elimination that the puzzle states, and that would rule out the swap.

use std::array;
use std::ops::ControlFlow;

use super::lock::each_choice;
use crate::rate::deduction::{Deduction, Explain, Note};
use crate::rate::geometry::{
    ALL, Candidate, Cells, Group, HOUSE_CELLS, Nine, cell_at, cells_at, common_peers, each,
    each_cell, first, houses_of, is_single, shared_houses, size,
};
use crate::rate::marks::{Marks, Scope};
use crate::rate::{Technique, words};

/// The easiest step from any loop; among equals the lowest type, and then the first found.
pub fn find(marks: &Marks, _: Scope, explain: Explain) -> Option<Deduction> {
    let [_, two, three, _] = marks.cells_with_at_least();
    let mut search = LoopSearch { marks, explain, polyvalue: three, pair: 0, start: 0, best: None };
    // Each loop is traced from its first cell without extras.
    let mut done: Cells = 0;
    for start in each_cell(two & !three) {
        (search.start, search.pair) = (start, marks.options.digits(start));
        done |= 1 << start;
        let usable = each(search.pair).fold(!done, |cells, digit| cells & marks.places[digit]);
        if houses_of(start).iter().all(|&house| usable & HOUSE_CELLS[house] != 0) {
            search.extend(PartialLoop::default(), start, None, usable);
        }
    }
    search.best.map(|(_, deduction)| deduction)
}

/// The part of a loop traced so far.
#[derive(Clone, Copy, Default)]
struct PartialLoop {
    cells: Cells,
    /// The houses of the cells that alternate with the next one, and of those that match it.
    houses: [u32; 2],
    /// How many cells have extra digits, and those digits.
    extra_cells: usize,
    extras: Nine,
}

struct LoopSearch<'a> {
    marks: &'a Marks,
    explain: Explain,
    /// The cells with three candidates or more.
    polyvalue: Cells,
    pair: Nine,
    start: usize,
    best: Option<((f64, u8), Deduction)>,
}

impl LoopSearch<'_> {
    /// Adds `cell`, reached along the house `via`, and goes on through the `usable` cells.
    fn extend(&mut self, mut path: PartialLoop, cell: usize, via: Option<usize>, usable: Cells) {
        let houses = houses_of(cell);
        let mask: u32 = houses.iter().map(|house| 1 << house).sum();
        let extras = self.marks.options.digits(cell) & !self.pair;
        path.extras |= extras;
        path.extra_cells += usize::from(extras != 0);
        let [unlike, like] = path.houses;
        if like & mask != 0 || (path.extra_cells > 2 && !is_single(path.extras)) {
            return;
        }
        path.cells |= 1 << cell;
        path.houses = [like | mask, unlike];
        if like | mask == unlike {
            if mask & houses_of(self.start).iter().map(|house| 1 << house).sum::<u32>() != 0 {
                self.examine(path);
            }
            return;
        }
        let usable = usable & !(1 << cell);
        // A house that has been entered once needs a second cell.
        if each(mask & !unlike).any(|house| usable & HOUSE_CELLS[house] == 0) {
            return;
        }
        for house in houses.into_iter().filter(|&house| Some(house) != via) {
            for next in each_cell(usable & HOUSE_CELLS[house]) {
                self.extend(path, next, Some(house), usable);
            }
        }
    }

    /// Submits every step that a whole loop gives.
    fn examine(&mut self, path: PartialLoop) {
        let (options, pair) = (&self.marks.options, self.pair);
        let roof = path.cells & self.polyvalue;
        if path.extra_cells == 1 {
            return self.submit(path, 1, 0, options.among(roof, pair), String::new);
        }
        if is_single(path.extras) {
            let removed = options.among(common_peers(roof), path.extras);
            self.submit(path, 2, 0, removed, || words::none_seeing_all(path.extras));
        }
        if path.extra_cells != 2 {
            return;
        }
        if !is_single(path.extras) {
            for count in 2..=4 {
                for house in shared_houses(roof) {
                    self.naked_sets(path, house, count);
                    self.hidden_sets(path, house, count);
                }
            }
        }
        let confining = |digit: usize| {
            let elsewhere = self.marks.places[digit] & !roof;
            let house = shared_houses(roof).find(|&house| elsewhere & HOUSE_CELLS[house] == 0)?;
            Some((digit, house))
        };
        if let Some((digit, house)) = each(pair).find_map(confining) {
            self.submit(path, 4, 0, options.among(roof, pair & !(1 << digit)), || {
                let (digit, house) = (digit + 1, words::house(house));
                format!(" The other is {digit}, which has no other place in {house}.")
            });
        }
    }

    /// Type 3: the two cells with extras act as one cell of a naked set of `count`.
    fn naked_sets(&mut self, path: PartialLoop, house: usize, count: usize) {
        if usize::from(self.marks.blanks.in_house[house]) < 2 * count {
            return;
        }
        let (options, roof) = (&self.marks.options, path.cells & self.polyvalue);
        let sets = Group::cells_of(house).map(|cell| options[cell]);
        let shared = each_cell(roof).fold(path.extras, |all, cell| all & options.digits(cell));
        let is_free = |&i: &usize| size(sets[i]) > 1 && roof >> cell_at(house, i) & 1 == 0;
        let eligible = (0..9).filter(is_free).map(|i| 1 << i).sum();
        let mut visit = |chosen: Nine, digits: Nine| {
            // A digit of the set that the other cells lack must be an extra of both.
            if each(chosen).fold(shared, |all, i| all | sets[i]) == digits {
                let partners = cells_at(house, chosen);
                let removed = options.among(HOUSE_CELLS[house] & !partners & !roof, digits);
                self.submit(path, 3, count - 1, removed, || {
                    words::naked_set(partners, digits, house)
                });
            }
            ControlFlow::<()>::Continue(())
        };
        let _ = each_choice(&sets, eligible, count - 1, (0, path.extras), count, &mut visit);
    }

    /// Type 3: the two cells with extras act as one cell of a hidden set of `count`.
    fn hidden_sets(&mut self, path: PartialLoop, house: usize, count: usize) {
        let spare = ALL & !self.pair & !path.extras;
        if usize::from(self.marks.blanks.in_house[house]) <= 2 * count || spare == 0 {
            return;
        }
        let (options, roof, pair) = (&self.marks.options, path.cells & self.polyvalue, self.pair);
        let outside: Nine =
            (0..9).map(|i| Nine::from(roof >> cell_at(house, i) & 1 == 0) << i).sum();
        let sets: [Nine; 9] =
            array::from_fn(|digit| options[Group::places(house, digit)] & outside);
        let eligible = each(spare).filter(|&digit| sets[digit] != 0).map(|digit| 1 << digit).sum();
        let start = sets[first(pair)] | sets[first(pair & (pair - 1))];
        let mut visit = |chosen: Nine, positions: Nine| {
            let (partners, digits) = (cells_at(house, positions), chosen | pair);
            self.submit(path, 3, count - 2, options.among(partners, !digits), || {
                let (partners, digits) =
                    (words::cells(partners, "and"), words::digits(digits, "and"));
                format!(
                    " Then {digits} fill the other and {partners} within {}.",
                    words::house(house)
                )
            });
            ControlFlow::<()>::Continue(())
        };
        let _ = each_choice(&sets, eligible, count - 2, (0, start), count - 1, &mut visit);
    }

    /// Keeps a step of type `kind`, `increment` tenths harder than its loop, if it is the best yet.
    fn submit(
        &mut self,
        path: PartialLoop,
        kind: u8,
        increment: usize,
        removed: impl Iterator<Item = Candidate>,
        detail: impl FnOnce() -> String,
    ) {
        let cells = path.cells.count_ones() as u8;
        let base = match cells {
            4 => 4.5,
            6 => 4.6,
            8 => 4.7,
            _ => 5.0,
        };
        let score = (base + increment as f64 * 0.1, kind);
        if self.best.as_ref().is_some_and(|(best, _)| *best <= score) {
            return;
        }
        let technique = Technique::UniqueLoop { cells, kind };
        let Some(deduction) = Deduction::removing(technique, score.0, removed) else { return };
        let deduction = deduction.because(self.explain, || {
            let reason = format!(
                "If {} held only {}, those digits could swap and the puzzle would have two \
                 solutions. Hence {} is {}.{}",
                words::cells(path.cells, "and"),
                words::digits(self.pair, "and"),
                words::cells(path.cells & self.polyvalue, "or"),
                words::digits(path.extras, "or"),
                detail(),
            );
            Note::new(path.cells, reason)
        });
        self.best = Some((score, deduction));
    }
}
