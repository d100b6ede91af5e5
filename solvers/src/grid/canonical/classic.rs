//! The minlex form of a 9×9 grid, a row at a time.
//!
//! After each row, only the arrangements that tie for the least rows so far are kept. Columns that
//! have held nothing but blanks are interchangeable, so their order is left *open* until a clue
//! decides it, and likewise for stacks. Blanks sort first, so the open columns are the first of
//! their stack, and the open stacks the first of the grid.
//!
//! A row is compared as a *key* of nine hexadecimal figures: 0 for a blank, the label of a digit
//! that has appeared, or [`NEW`]. Two rows that agree up to a new digit give it the same label,
//! which is above all earlier ones, so keys sort as the relabelled rows do.

use crate::support::bits;

/// The figure of a digit that has no label yet.
const NEW: u8 = 10;

/// The orders of three things. A set of them is a mask of six bits.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The nine rows, then the nine columns. The padding spares the bounds checks.
type Lines = [[u8; 16]; 18];

/// Three columns in their order so far, and how many of them are open.
#[derive(Clone, Copy)]
struct Stack {
    columns: [u8; 3],
    open: u8,
}

/// A choice of the first rows, with all that it has decided about the columns and the labels.
#[derive(Clone, Copy)]
struct Arrangement {
    stacks: [Stack; 3],
    /// The figure of each value.
    figures: [u8; 16],
    labelled: u8,
    open_stacks: u8,
    /// The lines that are yet to be placed, and those of them that may come next, as masks.
    unused: u32,
    next: u32,
}

/// The cells of the minlex form, or `None` if a line repeats a digit, which keys cannot express.
pub fn minlex(values: &[u8; 81]) -> Option<[u8; 81]> {
    let lines = lines(values)?;
    let mut tied = Vec::with_capacity(32);
    let mut winners: Vec<(Arrangement, usize)> = Vec::with_capacity(16);
    tied.extend([0o777, 0o777 << 9].map(Arrangement::start));
    let (mut cells, mut labelled) = ([0; 81], 0);
    for (number, row) in cells.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        let mut least = u64::MAX;
        for arrangement in &tied {
            for line in bits(arrangement.next) {
                let key = arrangement.key(&lines[line]);
                if key <= least {
                    winners.truncate(if key < least { 0 } else { usize::MAX });
                    winners.push((*arrangement, line));
                    least = key;
                }
            }
        }
        for (column, cell) in row.iter_mut().enumerate() {
            let figure = (least >> (32 - 4 * column)) as u8 & 15;
            labelled += u8::from(figure == NEW);
            *cell = if figure == NEW { labelled } else { figure };
        }
        tied.clear();
        if number < 8 {
            winners
                .iter()
                .for_each(|(winner, line)| winner.extend(*line, &lines[*line], &mut tied));
        }
    }
    Some(cells)
}

fn lines(values: &[u8; 81]) -> Option<Lines> {
    let mut lines = [[0; 16]; 18];
    // A line repeats a digit exactly when the sum of its digits' bits is not their union.
    let (mut sum, mut unions) = (0, [0u32; 18]);
    for row in 0..9 {
        for column in 0..9 {
            let value = values[9 * row + column];
            (lines[row][column], lines[9 + column][row]) = (value, value);
            let bit = 1 << (value & 15) >> 1;
            sum += 2 * bit;
            unions[row] |= bit;
            unions[9 + column] |= bit;
        }
    }
    (sum == unions.iter().sum::<u32>()).then_some(lines)
}

impl Arrangement {
    /// The arrangement that has placed none of these `lines`.
    fn start(lines: u32) -> Arrangement {
        let stacks = [[0, 1, 2], [3, 4, 5], [6, 7, 8]].map(|columns| Stack { columns, open: 3 });
        let mut figures = [NEW; 16];
        figures[0] = 0;
        Arrangement { stacks, figures, labelled: 0, open_stacks: 3, unused: lines, next: lines }
    }

    /// The least that each stack can make of `line`.
    #[inline(always)]
    fn minirows(&self, line: &[u8; 16]) -> [Sorted; 3] {
        let figure = |column: u8| self.figures[usize::from(line[usize::from(column & 15)] & 15)];
        let minirow = |Stack { columns: [a, b, c], open }| {
            Sorted::of([figure(a), figure(b), figure(c)], open)
        };
        [minirow(self.stacks[0]), minirow(self.stacks[1]), minirow(self.stacks[2])]
    }

    /// The least key that `line` can have as the next row.
    #[inline(always)]
    fn key(&self, line: &[u8; 16]) -> u64 {
        let [a, b, c] = self.minirows(line).map(|minirow| u64::from(minirow.key));
        let (low, high) = (a.min(b), a.max(b));
        let [a, b, c] = match self.open_stacks {
            3 => [low.min(c), c.clamp(low, high), high.max(c)],
            2 => [low, high, c],
            _ => [a, b, c],
        };
        a << 24 | b << 12 | c
    }

    /// Adds to `tied` every way to give `line`, which has this `number`, its least key.
    #[inline(always)]
    fn extend(&self, number: usize, line: &[u8; 16], tied: &mut Vec<Arrangement>) {
        let unused = self.unused & !(1 << number);
        let rest_of_band = unused & 7 << (number - number % 3);
        let next = if rest_of_band == 0 { unused } else { rest_of_band };
        let minirows = self.minirows(line);
        // Ranks in place of keys let the table for columns sort the stacks too.
        let rank = |own: Sorted| {
            let below = minirows.iter().map(|other| u8::from(other.key < own.key)).sum::<u8>();
            below + u8::from(own.key != 0)
        };
        let stacks = Sorted::of(minirows.map(rank), self.open_stacks);
        let choices = |at: usize| {
            let (columns, Sorted { open, orders, .. }) = (self.stacks[at].columns, minirows[at]);
            let arrange = move |order: usize| ORDERS[order].map(|from| columns[from]);
            bits(orders).map(move |order| Stack { columns: arrange(order), open })
        };
        for [left, middle, right] in bits(stacks.orders).map(|order| ORDERS[order]) {
            for a in choices(left) {
                for b in choices(middle) {
                    for c in choices(right) {
                        let open_stacks = stacks.open;
                        tied.push(Arrangement {
                            stacks: [a, b, c],
                            open_stacks,
                            unused,
                            next,
                            ..*self
                        });
                        tied.last_mut().expect("one was just added").label(line);
                    }
                }
            }
        }
    }

    /// Gives the new digits of `line` their labels, from left to right.
    #[inline(always)]
    fn label(&mut self, line: &[u8; 16]) {
        if self.labelled == 9 {
            return;
        }
        let (before, mut labelled) = (self.figures, self.labelled);
        for stack in self.stacks {
            for column in stack.columns {
                let value = usize::from(line[usize::from(column & 15)] & 15);
                let is_new = before[value] == NEW;
                labelled += u8::from(is_new);
                self.figures[value] =
                    std::hint::select_unpredictable(is_new, labelled, before[value]);
            }
        }
        self.labelled = labelled;
    }
}

/// Three figures, after sorting those that were open.
#[derive(Clone, Copy)]
struct Sorted {
    key: u16,
    /// The set of [`ORDERS`] that give the key and keep the blanks in their order.
    orders: u8,
    /// How many are still open.
    open: u8,
}

impl Sorted {
    #[inline(always)]
    fn of([a, b, c]: [u8; 3], open: u8) -> Sorted {
        static TABLE: [Sorted; 4 << 12] = {
            let mut table = [Sorted { key: 0, orders: 0, open: 0 }; 4 << 12];
            let mut index = 0;
            while index < table.len() {
                table[index] =
                    Sorted::work_out([index >> 8 & 15, index >> 4 & 15, index & 15], index >> 12);
                index += 1;
            }
            table
        };
        let [open, a, b, c] = [open, a, b, c].map(usize::from);
        TABLE[(open << 12 | a << 8 | b << 4 | c) % TABLE.len()]
    }

    const fn work_out(figures: [usize; 3], open: usize) -> Sorted {
        let mut least = Sorted { key: u16::MAX, orders: 0, open: 0 };
        // The first 1, 2 and 6 of the orders move only the first 1, 2 and 3 things.
        let mut order = [1, 1, 2, 6][open];
        while order > 0 {
            order -= 1;
            let [i, j, k] = ORDERS[order];
            let key = (figures[i] << 8 | figures[j] << 4 | figures[k]) as u16;
            let blanks = (key.leading_zeros() as usize - 4) / 4;
            if key < least.key {
                least = Sorted {
                    key,
                    orders: 0,
                    open: if blanks < open { blanks } else { open } as u8,
                };
            }
            let swaps_blanks = blanks >= 2 && i > j || blanks == 3 && j > k;
            least.orders |= ((key == least.key && !swaps_blanks) as u8) << order;
        }
        least
    }
}
