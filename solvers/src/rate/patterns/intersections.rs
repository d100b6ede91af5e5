//! Pointing and claiming: within one house, a digit can go only where another house crosses it.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::lock::{self, Lock, Visitor};
use crate::rate::deduction::{Deduction, Explain, Note};
use crate::rate::geometry::{
    ALL, COLUMNS, Group, Nine, ROWS, cell_at, each, first, houses_of, is_single,
};
use crate::rate::marks::{Marks, Options, Scope};
use crate::rate::{Technique, words};

/// The three positions at which each of three parallel houses crosses another house.
type Thirds = [Nine; 3];
const RUNS: Thirds = [0o007, 0o070, 0o700];
const STRIDES: Thirds = [0o111, 0o222, 0o444];

/// The kinds of crossing in scan order: the first confining house, how it is cut by the crossing
/// houses, which of a cell's houses those are, and how they are cut in turn.
const KINDS: [(usize, Thirds, usize, Thirds); 4] =
    [(0, STRIDES, 2, RUNS), (0, RUNS, 1, RUNS), (COLUMNS, RUNS, 0, STRIDES), (ROWS, RUNS, 0, RUNS)];

/// A digit that one house confines to its crossing with another.
struct Crossing {
    digit: usize,
    /// The confining house, and the positions of the crossing in it.
    home: usize,
    positions: Nine,
    /// The crossing house, and the positions in it that lie outside the crossing.
    other: usize,
    outside: Nine,
}

/// Visits each crossing that rules out a candidate.
fn each_crossing(
    options: &Options,
    digits: Nine,
    mut visit: impl FnMut(Crossing) -> ControlFlow<Deduction>,
) -> ControlFlow<Deduction> {
    for (start, thirds, crossing_kind, crossing_thirds) in KINDS {
        // For each digit, the houses that confine it. Sixteen digits make whole vectors.
        let mut homes: [Nine; 16] = [0; 16];
        for i in 0..9 {
            let sets = &options.0[Group::places(start + i, 0).index()..][..16];
            for (homes, &set) in homes.iter_mut().zip(sets) {
                let within = thirds.iter().fold(false, |any, third| any | (set & !third == 0));
                *homes |= Nine::from(within & (set & set.wrapping_sub(1) != 0)) << i;
            }
        }
        for digit in each(digits) {
            for home in each(homes[digit]).map(|i| start + i) {
                let group = Group::places(home, digit);
                let position = first(options[group]);
                let (crossing, bit) = group.member(position).groups()[1 + crossing_kind];
                let third_with = |thirds: Thirds, bit: Nine| -> Nine {
                    thirds.iter().map(|&third| if third & bit != 0 { third } else { 0 }).sum()
                };
                let outside = ALL & !third_with(crossing_thirds, bit);
                if options[crossing] & outside != 0 {
                    let other = houses_of(cell_at(home, position))[crossing_kind];
                    let positions = third_with(thirds, 1 << position);
                    visit(Crossing { digit, home, positions, other, outside })?;
                }
            }
        }
    }
    ControlFlow::Continue(())
}

impl Crossing {
    fn note(&self, options: &Options) -> Note {
        let cells = lock::cells_of(options, &[Group::places(self.home, self.digit)]);
        let (home, other) = (words::house(self.home), words::house(self.other));
        let (digit, places) = (self.digit + 1, words::cells(cells, "or"));
        let reason =
            format!("The {digit} of {home} is in {places}, and so nowhere else in {other}.");
        Note::new(cells, reason)
    }
}

/// Visits each case of pointing, then each of claiming.
pub fn each_lock(
    options: &Options,
    scope: Scope,
    explain: Explain,
    mut visit: impl Visitor,
) -> ControlFlow<Deduction> {
    each_crossing(options, scope.digits, |crossing| {
        let (technique, weight) = match crossing.home {
            ..COLUMNS => (Technique::Pointing, 2.6),
            _ => (Technique::Claiming, 2.8),
        };
        let other = Group::places(crossing.other, crossing.digit);
        let removed = other.members(options[other] & crossing.outside);
        Deduction::removing(technique, weight, removed).map_or(ControlFlow::Continue(()), |step| {
            visit(Lock {
                groups: SmallVec::from([Group::places(crossing.home, crossing.digit)]),
                positions: crossing.positions,
                deduction: step.because(explain, || crossing.note(options)),
            })
        })
    })
}

/// The first case of pointing or claiming.
pub fn find(marks: &Marks, scope: Scope, explain: Explain) -> Option<Deduction> {
    each_lock(&marks.options, scope, explain, lock::take_first).break_value()
}

/// Pointing or claiming that leaves a hidden single in a house parallel to the confining one.
/// Only the single is kept: the other candidates that it rules out stay.
pub fn direct(marks: &Marks, scope: Scope, explain: Explain) -> Option<Deduction> {
    let options = &marks.options;
    let search = each_crossing(options, scope.digits, |crossing| {
        let (technique, weight, slot) = match crossing.home {
            ..COLUMNS => (Technique::DirectPointing, 1.7, 1),
            COLUMNS..ROWS => (Technique::DirectClaiming, 1.9, 3),
            _ => (Technique::DirectClaiming, 1.9, 2),
        };
        let other = Group::places(crossing.other, crossing.digit);
        let losses = other.members(options[other] & crossing.outside).map(|c| c.groups()[slot]);
        let single_in = |group: Group| {
            let lost = losses.clone().filter(|loss| loss.0 == group).map(|loss| loss.1);
            let left = options[group] & !lost.sum::<Nine>();
            is_single(left).then(|| (group.index() / 9, group.member(first(left))))
        };
        let Some((house, single)) = losses.clone().filter_map(|loss| single_in(loss.0)).min()
        else {
            return ControlFlow::Continue(());
        };
        ControlFlow::Break(Deduction::placing(technique, weight, single).because(explain, || {
            let mut note = crossing.note(options);
            let (digit, house) = (crossing.digit + 1, words::house(house));
            note.reason += &format!(" That leaves one place for {digit} in {house}.");
            note
        }))
    });
    search.break_value()
}
