//! A board as the page and the server exchange it, and the ways to get one.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use sudoku_solvers::draw::draw_puzzle;
use sudoku_solvers::formats::{Hint, ReadError, ReadOptions, Reader, Symbols};
use sudoku_solvers::generate::{Generator, Request, Symmetry};
use sudoku_solvers::{CancelFlag, Clash, Deadline, Grid, Puzzle, Shape, Tier};

use crate::study::BUILT_IN_SUITES;
use crate::web::reading::{Reading, alphabets, choices, from_zero, list_choices};
use crate::web::refusal::{Answer, Refusal};

const GENERATE_LIMIT: Duration = Duration::from_secs(20);

#[derive(Serialize, Deserialize)]
pub struct BoardJson {
    /// One line, with a place for each cell or, if there are pencil marks, for each candidate. A
    /// variant is a constraint string.
    puzzle: String,
    /// Such as `2x3`; without it, the usual boxes for the size.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    shape: Option<String>,
    /// The alphabet of the puzzle and of its solution, if not the standard one.
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<String>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
}

/// What the page shows for a variant, whose constraint string it does not parse.
#[derive(Serialize)]
struct VariantJson {
    drawing: String,
    /// The names of its constraints, without repeats.
    constraints: BTreeSet<String>,
    clues: usize,
}

impl BoardJson {
    fn of(position: &Puzzle, symbols: &Symbols) -> BoardJson {
        let variant = position.is_variant().then(|| VariantJson {
            drawing: draw_puzzle(position, None, |digit| symbols.symbol(digit)),
            constraints: position.constraints().iter().map(|it| it.kind().to_string()).collect(),
            clues: position.givens().clues(),
        });
        BoardJson {
            variant,
            puzzle: symbols.puzzle_line(position),
            shape: Some(position.shape()).filter(|shape| shape.has_boxes()).map(Shape::box_size),
            symbols: symbols.side().map(|_| symbols.to_string()),
        }
    }

    pub fn symbols(&self) -> Result<Symbols, Refusal> {
        self.symbols.as_deref().map_or(Ok(Symbols::default()), str::parse).map_err(Refusal::bad)
    }

    /// The puzzle with any pencil marks and constraints, unless its givens clash.
    pub fn position(&self) -> Result<Puzzle, Refusal> {
        let reading = Reading {
            symbols: self.symbols.clone(),
            shape: self.shape.clone(),
            ..Reading::default()
        };
        let (position, _) = first_puzzle(&self.puzzle, reading.options()?)?;
        let grid = position.givens();
        let Err(Clash { shape, cells, house, .. }) = position.validate() else {
            return Ok(position);
        };
        let symbol = self.symbols()?.line(grid).chars().nth(cells[0].index()).unwrap_or('.');
        let [first, second] = cells.map(|cell| shape.cell_name(cell));
        let cause =
            format!("{first} and {second} both hold {symbol} in {}", shape.house_name(house));
        let offer = other_boxes(grid).map(|shape| choices(&Hint::Shape(shape)));
        Err(Refusal::bad(cause).offering(offer.unwrap_or_default()))
    }
}

/// The boxes of `grid` the other way round, if its givens then do not clash.
fn other_boxes(grid: &Grid) -> Option<Shape> {
    let shape = Shape::new(grid.shape().box_columns(), grid.shape().box_rows()).ok()?;
    Grid::from_values(shape, grid.values()).ok()?.validate().is_ok().then_some(shape)
}

/// The first puzzle in `text`, and whether more follows. Its givens may clash, so that the
/// user can mend them on the board.
fn first_puzzle(text: &str, options: ReadOptions) -> Result<(Puzzle, bool), Refusal> {
    // Pasted text has no name, and the number of a line is of use only if there are several.
    let options = ReadOptions { defer_clash_check: true, ..options.with_all_features() };
    let refusal = |error: ReadError| {
        let line = error.line().filter(|_| text.trim().contains('\n'));
        let place = line.map(|line| format!("on line {line}, ")).unwrap_or_default();
        Refusal::bad(place + error.problem()).offering(list_choices(&error, &options))
    };
    let mut records =
        Reader::from_stream("", Cursor::new(text.to_owned()), &options).map_err(refusal)?;
    let first = records.next().ok_or_else(|| Refusal::bad("there is no puzzle in that text"))?;
    Ok((first.map_err(refusal)?.puzzle, records.next().is_some()))
}

pub fn read(text: &str, options: ReadOptions) -> Answer {
    let (puzzle, more) = first_puzzle(text, options.clone())?;
    if options.symbols.is_none() && may_count_from_zero(text, &puzzle, &options) {
        let cause = "the clues do not show which symbols this puzzle uses";
        return Err(Refusal::bad(cause).offering(alphabets(puzzle.shape())));
    }
    Ok(
        json!({ "board": BoardJson::of(&puzzle, &options.symbols.unwrap_or_default()), "more": more }),
    )
}

/// Whether `text`, which is `puzzle` in the standard symbols, has as many clues in those that start
/// at 0. A 16×16 puzzle with neither a 0 nor a G among its clues does. A constraint string has
/// the same givens in every alphabet, so it is not ambiguous.
fn may_count_from_zero(text: &str, puzzle: &Puzzle, options: &ReadOptions) -> bool {
    let (shape, clues) = (puzzle.shape(), puzzle.givens().clues());
    let options = ReadOptions { symbols: from_zero(shape).parse().ok(), ..options.clone() };
    shape.side() > Shape::CLASSIC.side()
        && clues > 0
        && first_puzzle(text, options).is_ok_and(|(other, _)| {
            other.givens().clues() == clues && other.givens() != puzzle.givens()
        })
}

/// The puzzle to make.
#[derive(Deserialize)]
pub struct PuzzleRequest {
    side: usize,
    tier: Option<String>,
    /// The built-in suite to draw from, for a kind of puzzle that takes too long to make.
    suite: Option<String>,
    seed: u64,
}

pub fn generate(asked: PuzzleRequest, cancel: &CancelFlag) -> Answer {
    if let Some(suite) = &asked.suite {
        if asked.side != Shape::CLASSIC.side() || asked.tier.is_some() {
            return Err(Refusal::bad("a suite's puzzles are 9×9, and of no chosen tier"));
        }
        return Ok(
            json!({ "board": BoardJson::of(&draw(suite, asked.seed)?, &Symbols::default()) }),
        );
    }
    let request = Request {
        shape: Shape::with_side(asked.side).map_err(Refusal::bad)?,
        tier: asked.tier.map(|tier| tier.parse::<Tier>()).transpose().map_err(Refusal::bad)?,
        symmetry: Symmetry::HalfTurn,
        ..Request::default()
    };
    let generator = Generator::new(&request).map_err(Refusal::bad)?;
    let deadline = Deadline::after(GENERATE_LIMIT).or_when(cancel);
    let made = generator.puzzles(asked.seed, 1, || deadline.clone()).next();
    let made = made.ok_or_else(|| Refusal::failed("no puzzle was generated"))?;
    let made =
        made.map_err(|error| Refusal::failed(format_args!("no puzzle was made: {error}")))?;
    Ok(json!({ "board": BoardJson::of(&Puzzle::from(made.puzzle), &Symbols::default()) }))
}

/// The puzzle of a built-in `suite` that `seed` picks.
fn draw(suite: &str, seed: u64) -> Result<Puzzle, Refusal> {
    let found = BUILT_IN_SUITES.into_iter().find(|&(name, _)| name == suite);
    let (_, text) =
        found.ok_or_else(|| Refusal::bad(format_args!("there is no suite `{suite}`")))?;
    let options = ReadOptions { marks: true, ..ReadOptions::default() };
    let records = Reader::from_stream(suite, text.as_bytes(), &options);
    let records = records.and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let records = records.map_err(Refusal::failed)?;
    Ok(records[(seed % records.len() as u64) as usize].puzzle.clone())
}
