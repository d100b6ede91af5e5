//! The fast path for 81 digits and dots, which is how nearly every large file is written.
//!
//! It only accepts. Any other text takes the general path, which reports the cause of an error.

use crate::{Grid, Shape};

/// For each of the three columns of a box, and each ASCII digit or cell value, four digit sets of
/// 16 bits. The digit is in the lowest set, and in the set of its column.
static DIGIT_SETS: [[u64; 256]; 3] = {
    let mut sets = [[0; 256]; 3];
    let mut entry = 0;
    while entry < 3 * 9 {
        let (column, digit) = (entry / 9, entry % 9);
        sets[column][1 + digit] = (1 | 0x1_0000 << (16 * column)) << digit;
        sets[column][b'1' as usize + digit] = sets[column][1 + digit];
        entry += 1;
    }
    sets
};

/// Parses 81 digits and dots that have no clash and need no further check.
#[inline]
pub fn parse_classic(text: &[u8]) -> Option<Grid> {
    let text: &[u8; 81] = text.as_array()?;
    let (has_clash, has_nine) = scan_houses(text);
    let count = |symbol: u8| text.iter().map(|&byte| u8::from(byte == symbol)).sum::<u8>();
    let may_count_from_zero = || count(b'0') == 9 || (count(b'0') > 0 && count(b'.') > 0);
    // A number that a spreadsheet has rounded ends in zeros.
    if has_clash || text[49..] == [b'0'; 32] || (!has_nine && may_count_from_zero()) {
        return None;
    }
    // Any other byte becomes a value above 9, which `from_values` rejects.
    let values = text.map(|byte| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') });
    Grid::from_values(Shape::CLASSIC, &values).ok()
}

/// Whether a digit is repeated in a house of `grid`.
#[inline]
pub fn has_clash(grid: &Grid) -> bool {
    grid.as_9x9().map_or_else(|| grid.validate().is_err(), |values| scan_houses(values).0)
}

/// Whether `bytes` start with a line of 81 cells that is not a map of regions.
#[inline]
pub fn starts_with_plain_line(bytes: &[u8]) -> bool {
    let Some((line, [b'\r' | b'\n', ..])) = bytes.split_first_chunk::<81>() else { return false };
    // Folds over bytes compile to vector code, which `all` does not.
    let is_numeric = line.iter().fold(true, |all, byte| all & matches!(byte, b'.' | b'0'..=b'9'));
    let pairs = line[..80].iter().zip(&line[1..]);
    let repeat_count: u8 = pairs.map(|(a, b)| u8::from((a == b) & (*a > b'0'))).sum();
    is_numeric && repeat_count < 9
}

/// Returns whether `cells` have a clash, and whether they have a nine.
///
/// As a number, the set of a house's digits equals the sum of its cells' sets unless a digit is
/// repeated, and is then smaller. So one comparison of totals covers all 27 houses.
#[inline]
fn scan_houses(cells: &[u8; 81]) -> (bool, bool) {
    let get_lowest = |sets: u64| sets & 0xffff;
    let sum_columns = |sets: u64| get_lowest(sets >> 16) + get_lowest(sets >> 32) + (sets >> 48);
    let (mut cell_total, mut house_total, mut stacks) = (0, 0, [0; 3]);
    for band in cells.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut row_sets = 0;
            for (stack, minirow) in row.as_chunks::<3>().0.iter().enumerate() {
                let get_sets = |column: usize| DIGIT_SETS[column][usize::from(minirow[column])];
                let sets = get_sets(0) | get_sets(1) | get_sets(2);
                cell_total += sets;
                row_sets |= sets;
                boxes[stack] |= sets;
            }
            house_total += get_lowest(row_sets);
        }
        for (stack, sets) in stacks.iter_mut().zip(boxes) {
            house_total += get_lowest(sets);
            *stack |= sets;
        }
    }
    house_total += sum_columns(stacks.iter().sum());
    (house_total != 3 * sum_columns(cell_total), (stacks[0] | stacks[1] | stacks[2]) & 1 << 8 != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_equal_digits_are_rejected_exactly_when_they_clash() {
        for (a, b) in (0..81).flat_map(|a| (0..a).map(move |b| (a, b))) {
            for digit in b'1'..=b'9' {
                let mut text = [b'.'; 81];
                (text[a], text[b]) = (digit, digit);
                let grid: Grid = str::from_utf8(&text).unwrap().parse().unwrap();
                assert_eq!(parse_classic(&text).is_none(), grid.validate().is_err(), "{grid}");
                assert_eq!(has_clash(&grid), grid.validate().is_err(), "{grid}");
            }
        }
    }
}
