//! The ways to deal the nine digits of a box out to its three rows, or to its three columns.

/// A set of digits for each of three parallel lines of a box, nine bits to a line.
///
/// In a *split* proper, every digit is in one line and every line has three digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Split(u32);

/// The nine digits as a mask.
const DIGITS: u32 = 0x1ff;

impl Split {
    /// All 1,680 splits, in ascending order: those with the same third line are together.
    pub(super) const ALL: &[Split; 1680] = &all_splits();

    pub(super) const fn from_lines([first, second, third]: [u32; 3]) -> Split {
        Split(first | second << 9 | third << 18)
    }

    /// The mask of the digits in each line.
    pub(super) fn lines(self) -> [u32; 3] {
        [self.0 & DIGITS, self.0 >> 9 & DIGITS, self.0 >> 18]
    }

    /// The same lines in another order.
    pub(super) fn reordered(self, order: [usize; 3]) -> Split {
        let lines = self.lines();
        Split::from_lines(order.map(|line| lines[line]))
    }

    /// Whether each line holds only digits that the same line of `allowed` holds.
    pub(super) fn is_within(self, allowed: Split) -> bool {
        self.0 & !allowed.0 == 0
    }

    /// The split of the third box along the same lines, unless these two repeat a digit in a line.
    pub(super) fn complete(self, other: Split) -> Option<Split> {
        let all = Split::from_lines([DIGITS; 3]);
        (self.0 & other.0 == 0).then_some(Split(all.0 ^ self.0 ^ other.0))
    }

    /// Which digits go together, whichever line they are in.
    pub(super) fn grouping(self) -> Grouping {
        let [first, second, third] = self.lines().map(|line| PAIRS[line as usize]);
        Grouping(first | second | third)
    }

    /// A number below [`Grouping::SLOTS`] that two splits share if their groupings are the same.
    #[inline]
    pub(super) fn grouping_slot(self) -> usize {
        // Of the three masks, the middle one lacks the 9 and the lowest lacks the 8 as well.
        let [a, b, c] = self.lines();
        let (high, low) = (a.max(b).max(c), a.min(b).min(c));
        let rank = |line: u32| usize::from(TRIPLE_RANKS[line as usize]);
        rank(DIGITS ^ high ^ low) * 35 + rank(low)
    }
}

/// One of the 280 ways to put nine digits in threes: a bit for each pair that is together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Grouping(u64);

impl Grouping {
    /// The ways to pick three of eight digits, times the ways to pick three of seven.
    pub(super) const SLOTS: usize = 56 * 35;

    /// Whether a box can have this grouping in its rows and the `other` in its columns.
    ///
    /// It can, and in one way for any order of the lines, if no two digits share both.
    pub(super) fn crosses(self, other: Grouping) -> bool {
        self.0 & other.0 == 0
    }
}

/// For each mask of digits, a bit for each of the 36 pairs of digits that it contains.
static PAIRS: [u64; 512] = {
    let mut pairs = [0; 512];
    let mut digits = 1usize;
    while digits < pairs.len() {
        // The pairs of digit `top` with those below it start at bit `top` choose 2.
        let top = digits.ilog2();
        let rest = digits - (1 << top);
        pairs[digits] = pairs[rest] | (rest as u64) << (top * top.saturating_sub(1) / 2);
        digits += 1;
    }
    pairs
};

/// For each mask of three digits, how many such masks are smaller.
static TRIPLE_RANKS: [u8; 512] = {
    let mut ranks = [0; 512];
    let mut digits = 1usize;
    while digits < ranks.len() {
        ranks[digits] = ranks[digits - 1] + ((digits - 1).count_ones() == 3) as u8;
        digits += 1;
    }
    ranks
};

const fn all_splits() -> [Split; 1680] {
    let mut splits = [Split(0); 1680];
    let (mut found, mut third) = (0, 0u32);
    while third <= DIGITS {
        let mut second = 0u32;
        while third.count_ones() == 3 && second <= DIGITS {
            if second.count_ones() == 3 && second & third == 0 {
                splits[found] = Split::from_lines([DIGITS ^ second ^ third, second, third]);
                found += 1;
            }
            second += 1;
        }
        third += 1;
    }
    splits
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_of_the_280_groupings_has_a_slot_of_its_own() {
        let splits = Split::ALL.iter();
        let pairs: BTreeSet<_> =
            splits.map(|split| (split.grouping_slot(), split.grouping())).collect();
        let (slots, groupings): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().copied().unzip();
        assert_eq!([pairs.len(), slots.len(), groupings.len()], [280; 3]);
        assert!(slots.iter().all(|&slot| slot < Grouping::SLOTS));
    }

    #[test]
    fn groupings_cross_when_every_row_meets_every_column() {
        for rows in Split::ALL {
            for columns in Split::ALL {
                let meets_all = |row: u32| columns.lines().iter().all(|column| row & column != 0);
                let all_meet = rows.lines().into_iter().all(meets_all);
                assert_eq!(rows.grouping().crosses(columns.grouping()), all_meet);
            }
        }
    }
}
