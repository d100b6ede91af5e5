//! The flags that say what kind of puzzle is wanted.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sudoku_solvers::formats::{ReadOptions, Symbols};
use sudoku_solvers::generate::{Method, Request, Symmetry};
use sudoku_solvers::rate::{Family, Ser};
use sudoku_solvers::{Grid, Shape, Tier};

use crate::common::Bounds;
use crate::console::input;

#[derive(Args)]
pub struct Wanted {
    /// Their tier: easy, medium, hard or expert (9×9 only)
    #[arg(long)]
    tier: Option<Tier>,
    /// Their SER, such as 7.2, 4..5.5 or 9.. (9×9 only)
    #[arg(long, value_name = "LO..HI")]
    ser: Option<Bounds<Ser>>,
    /// The technique of their hardest step, such as x-wing or unique-rectangle (9×9 only)
    #[arg(long, value_name = "NAME", value_parser = Family::named)]
    technique: Option<Family>,
    /// Stop removing clues at exactly this many [default: go on until the puzzle is minimal]
    #[arg(long, value_name = "N")]
    pub clues: Option<usize>,
    /// Keep only minimal puzzles, even with --clues
    #[arg(long)]
    minimal: bool,
    /// The symmetry of the clues: none, 180, 90, mirror or diagonal
    #[arg(long, default_value_t)]
    pub symmetry: Symmetry,
    /// How to make them [default: dig, or search if they are too rare for that]
    #[arg(long, value_parser = methods(), ignore_case = true)]
    pub method: Option<Method>,
    /// The solved grid to shuffle, or a file that holds it; implies --method template
    #[arg(long, value_name = "GRID")]
    template: Option<PathBuf>,
    /// The number of rows, from 4 to 25 and not a prime; any from 4 to 16 with --variant [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The height and width of a box, such as 2x3 [default: the usual for the size]
    #[arg(long = "box", value_name = "RxC")]
    shape: Option<Shape>,
    /// The alphabet of the puzzles, in order, such as CNGBIM213
    #[arg(long)]
    pub symbols: Option<Symbols>,
}

/// Accepts the methods' names, and says in `--help` what each does.
fn methods() -> impl TypedValueParser<Value = Method> {
    let methods = [
        (Method::Dig, "Remove clues from a new grid for each puzzle"),
        (Method::Template, "Remove clues from shuffles of one grid"),
        (Method::Search, "Move the clues of the best puzzles so far (9×9 only)"),
    ];
    let names = methods.map(|(method, help)| PossibleValue::new(method.name()).help(help));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Method>())
}

impl Wanted {
    pub fn request(&self, rated: bool) -> anyhow::Result<Request> {
        let shape = self.shape(|side| Ok(Shape::with_side(side)?))?;
        let template = self.template.as_deref().map(|operand| self.read_template(operand, shape));
        let template = template.transpose().context("cannot read the template")?;
        let implied = if template.is_some() { Method::Template } else { Method::Dig };
        Ok(Request {
            method: self.method.unwrap_or(implied),
            shape: shape.or(template.as_ref().map(Grid::shape)).unwrap_or(Shape::CLASSIC),
            template,
            symmetry: self.symmetry,
            tier: self.tier,
            ser: self.ser.map(ratings),
            technique: self.technique,
            clues: self.clues,
            minimal_with_clues: self.minimal,
            rated,
        })
    }

    /// The shape that `--box`, `--size` and `--symbols` agree on, if any was given. Without
    /// `--box`, it is `default_shape` of the side.
    pub fn shape(
        &self,
        default_shape: fn(usize) -> anyhow::Result<Shape>,
    ) -> anyhow::Result<Option<Shape>> {
        let sides = [
            ("--box", self.shape.map(Shape::side)),
            ("--size", self.size),
            ("--symbols", self.symbols.as_ref().and_then(Symbols::side)),
        ];
        let mut sides = sides.into_iter().filter_map(|(flag, side)| Some((flag, side?)));
        let Some((flag, side)) = sides.next() else { return Ok(None) };
        for (other_flag, other) in sides {
            ensure!(other == side, "{flag} means {side}×{side}, but {other_flag} {other}×{other}");
        }
        Ok(Some(self.shape.map_or_else(|| default_shape(side), Ok)?))
    }

    fn read_template(&self, operand: &Path, shape: Option<Shape>) -> anyhow::Result<Grid> {
        let options = ReadOptions { symbols: self.symbols.clone(), shape, ..Default::default() };
        let mut records = input::records(operand, &options);
        let first = records.next().context("there is no grid in it")??;
        ensure!(records.next().transpose()?.is_none(), "it holds more than one grid");
        Ok(first.puzzle.require_classic()?.clone())
    }
}

/// The ratings within `bounds`.
pub fn ratings(bounds: Bounds<Ser>) -> RangeInclusive<Ser> {
    bounds.lowest.unwrap_or(Ser::ZERO)..=bounds.highest.unwrap_or(Ser::MAX)
}
