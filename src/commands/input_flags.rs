//! The operands and flags of a command that reads puzzles.

use std::iter;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use sudoku_solvers::Shape;
use sudoku_solvers::formats::{InputFormat, ReadOptions, Symbols, Wanted};
use sudoku_solvers::variant::GlobalRule;

use super::advice::with_flag;
use super::flags::{Threads, Timeout};
use super::unused::Unused;
use crate::common::Records;
use crate::console::{Format, Printer, input};

/// For a command that reads nothing of a record but its puzzle.
pub const ONLY_PUZZLES: Unused =
    Unused::new(&["solution-column", "rating-column"], "this command reads only the puzzles");

/// For a command that reads no ratings.
pub const NO_RATINGS: Unused = Unused::new(&["rating-column"], "this command reads no ratings");

/// The flags that say what a file cannot say for itself.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Reading")]
pub struct ReadFlags {
    /// The alphabet of the puzzles, in order, such as CNGBIM213
    #[arg(long)]
    symbols: Option<Symbols>,
    /// The height and width of every puzzle's boxes, such as 2x3 [default: from the file]
    #[arg(long = "box", value_name = "RxC")]
    shape: Option<Shape>,
    /// The column or JSON key that holds the puzzles, by header or by number from 1
    #[arg(long, value_name = "COLUMN")]
    puzzle_column: Option<String>,
    /// The column or JSON key that holds the solutions, likewise
    #[arg(long, value_name = "COLUMN")]
    solution_column: Option<String>,
    /// The column or JSON key that holds the file's own ratings, likewise
    #[arg(long, value_name = "COLUMN")]
    rating_column: Option<String>,
    /// A field that does not change the puzzle, whatever it holds; may be repeated
    #[arg(long = "ignore-field", value_name = "NAME")]
    ignored_fields: Vec<String>,
    /// The format of the files: text, csv, json or xml [default: from the content]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<InputFormat>,
    /// Rules to add to every puzzle: diagonal, anti-knight, anti-king, anti-consecutive, windoku,
    /// disjoint-sets or no-boxes
    #[arg(long = "variant", value_name = "RULES", value_delimiter = ',')]
    global_rules: Vec<GlobalRule>,
}

impl ReadFlags {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            symbols: self.symbols.clone(),
            shape: self.shape,
            puzzle_column: self.puzzle_column.clone(),
            solution_column: self.solution_column.clone(),
            rating_column: self.rating_column.clone(),
            ignored_fields: self.ignored_fields.clone(),
            format: self.input_format,
            global_rules: self.global_rules.clone(),
            ..ReadOptions::default()
        }
    }
}

/// The flags of every command that prints an answer for each puzzle.
#[derive(Args)]
pub struct Answering {
    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub timeout: Timeout,
    #[command(flatten)]
    pub input: Input,
}

impl Answering {
    pub fn printer(&self, columns: &'static [&'static str]) -> Printer {
        self.input.printer(self.format, columns)
    }
}

/// The `--ids` flag.
#[derive(Args, Clone, Copy)]
pub struct Ids {
    /// With csv or json, begin each row with the puzzle's id from its file
    #[arg(long)]
    ids: bool,
}

impl Ids {
    /// `all`, which begin with `id`, or the rest of them.
    pub fn columns(self, all: &'static [&'static str]) -> &'static [&'static str] {
        &all[usize::from(!self.ids)..]
    }

    /// The options under which `input` is read for answers in `format`.
    pub fn options(self, input: &Input, format: Format) -> ReadOptions {
        let wanted = if self.ids && format.has_columns() { Wanted::Ids } else { Wanted::Puzzles };
        ReadOptions { wanted, ..input.options() }
    }

    pub fn unused_flags(self, format: Format) -> Vec<Unused> {
        Unused::among([
            (!format.has_columns(), Unused::new(&["ids"], "only csv and json have columns")),
            (true, ONLY_PUZZLES),
        ])
    }
}

/// The operands of a command that takes puzzles.
#[derive(Args)]
pub struct Input {
    /// Puzzle files, - for standard input, or a puzzle itself [default: standard input]
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    #[arg(value_parser = PathBufValueParser::new().try_map(input::apart_from_output))]
    operands: Vec<PathBuf>,
    #[command(flatten)]
    flags: ReadFlags,
}

impl Input {
    pub fn options(&self) -> ReadOptions {
        self.flags.options()
    }

    /// Boards are printed in the alphabet in which they are read.
    pub fn printer(&self, format: Format, columns: &'static [&'static str]) -> Printer {
        Printer::new(format, self.flags.symbols.clone().unwrap_or_default(), columns)
    }

    pub fn operands(&self) -> Vec<PathBuf> {
        self.operands.clone()
    }

    /// Whether reading may have to wait for another program or a person.
    pub fn may_pause(&self) -> bool {
        self.operands().iter().any(|operand| operand.as_os_str() == "-" || !operand.is_file())
    }

    /// The records of every operand in turn. Each file is opened when its turn comes. The caller
    /// must honour their pencil marks and constraints, or refuse them by name.
    pub fn read_records(&self, options: ReadOptions) -> Records {
        self.records_with(options.with_all_features())
    }

    /// The same, but pencil marks and constraints are refused unless `options` allows them.
    pub fn records_with(&self, options: ReadOptions) -> Records {
        let mut files =
            self.operands().into_iter().map(move |operand| input::records(&operand, &options));
        let mut records: Records = Box::new(iter::empty());
        // `flat_map` and `map_err` would copy each record several times, which slows `check`.
        Box::new(iter::from_fn(move || {
            loop {
                match records.next() {
                    None => records = files.next()?,
                    Some(Err(error)) => return Some(Err(with_flag(error))),
                    record => return record,
                }
            }
        }))
    }
}
