//! X-wings, swordfish and jellyfish: in `N` parallel lines, a digit is confined to `N` cross lines.

use std::array;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::lock::{self, Family, Lock, Visitor};
use crate::rate::deduction::{Deduction, Explain, Note};
use crate::rate::geometry::{COLUMNS, Group, Nine, ROWS, each};
use crate::rate::marks::{Blanks, Marks, Options, Scope};
use crate::rate::{Technique, words};

/// Visits each fish of `N` lines: those in columns first, ordered by their lines, then by digit.
pub fn each_lock<const N: usize>(
    options: &Options,
    blanks: &Blanks,
    scope: Scope,
    explain: Explain,
    mut visit: impl Visitor,
) -> ControlFlow<Deduction> {
    let (technique, weight) = (Technique::Fish(N as u8), [3.2, 3.8, 5.2][N - 2]);
    for (base, cross) in [(COLUMNS, ROWS), (ROWS, COLUMNS)] {
        let lines_of = |d| Family::new(options, array::from_fn(|i| Group::places(base + i, d)));
        let mut found = SmallVec::<(Nine, usize, Nine), 8>::new();
        for digit in each(scope.digits).filter(|&d| usize::from(blanks.of_digit[d]) >= 2 * N) {
            let _ = lines_of(digit).each_set::<()>(N, |lines, positions| {
                found.push((lines, digit, positions));
                ControlFlow::Continue(())
            });
        }
        found.sort_unstable();
        for (lines, digit, positions) in found {
            let family = lines_of(digit);
            let removed = family.others_at(lines, positions);
            let Some(deduction) = Deduction::removing(technique, weight, removed) else { continue };
            let groups = family.pick(lines);
            let deduction = deduction.because(explain, || {
                let name =
                    |start, set| words::list(each(set).map(|i| words::house(start + i)), "and");
                let (lines, crossing, digit) =
                    (name(base, lines), name(cross, positions), digit + 1);
                let reason =
                    format!("The {digit}s of {lines} lie in {crossing}, so no other {digit} can.");
                Note::new(lock::cells_of(options, &groups), reason)
            });
            visit(Lock { groups, positions, deduction })?;
        }
    }
    ControlFlow::Continue(())
}

/// The first fish of `N` lines.
pub fn find<const N: usize>(marks: &Marks, scope: Scope, explain: Explain) -> Option<Deduction> {
    each_lock::<N>(&marks.options, &marks.blanks, scope, explain, lock::take_first).break_value()
}
