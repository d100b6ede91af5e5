//! `bank export`.

use std::io::{self, BufWriter, Write};

use clap::Args;
use serde_json::json;
use sudoku_solvers::Tier;
use sudoku_solvers::formats::Symbols;
use sudoku_solvers::rate::Ser;

use super::selection::Selection;
use crate::bank::{Bank, Entry, Filter, Row};
use crate::commands::flags::Seed;
use crate::commands::unused::Unused;
use crate::console::{Ending, Format, Printer, tell};

#[rustfmt::skip]
const COLUMNS: &[&str] = &[
    "id", "puzzle", "solution", "clues", "ser", "tier", "source_rating", "source_id", "origin", "box",
];

/// Print a bank's puzzles, oldest first or drawn at random
#[derive(Args)]
pub struct Export {
    /// Stop after this many
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Draw this many at random
    #[arg(long, value_name = "N", conflicts_with = "per_tier")]
    sample: Option<usize>,
    /// Draw this many at random from each tier, and print the tiers in turn
    #[arg(long, value_name = "N")]
    per_tier: Option<usize>,
    #[command(flatten)]
    seed: Seed,
    /// How to print the puzzles; csv and json give all that is known of each
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The alphabet to print them in, such as CNGBIM213
    #[arg(long)]
    symbols: Option<Symbols>,
    #[command(flatten)]
    selection: Selection,
}

impl Export {
    pub fn unused_flags(&self) -> Vec<Unused> {
        let unused = Unused::new(&["seed"], "it applies only with --sample or --per-tier");
        Unused::among([(self.sample.or(self.per_tier).is_none(), unused)])
    }

    pub fn run(self) -> anyhow::Result<Ending> {
        let rows = self.rows()?;
        let symbols = self.symbols.unwrap_or_default();
        let printer = Printer::new(self.format, symbols, COLUMNS);
        let mut out = BufWriter::new(&printer.destination);
        printer.header(&mut out)?;
        let mut ending = Ending::Done;
        for row in rows.take(self.limit.unwrap_or(usize::MAX)) {
            let (id, entry) = row?;
            match entry.and_then(|entry| fit(entry, &printer.symbols)) {
                Ok(entry) => print(&printer, &mut out, id, &entry)?,
                Err(cause) => {
                    tell(format_args!("{}:{id}: {cause}", self.selection.db.display()));
                    ending = Ending::Flawed;
                }
            }
        }
        out.flush()?;
        printer.destination.finish()?;
        Ok(ending)
    }

    fn rows(&self) -> anyhow::Result<Box<dyn Iterator<Item = anyhow::Result<Row>>>> {
        let filter = self.selection.filter();
        let bank = self.selection.open(self.per_tier.is_some())?;
        let ids = match (self.sample, self.per_tier) {
            (Some(count), _) => draw(&bank, &filter, count, self.seed.or_new())?,
            (_, Some(count)) => draw_per_tier(&bank, &filter, count, self.seed.or_new())?,
            _ => return Ok(Box::new(bank.rows(filter)?)),
        };
        Ok(Box::new(ids.into_iter().map(move |id| bank.row(id))))
    }
}

/// The ids of a draw, with a warning if there are too few.
fn draw(bank: &Bank, filter: &Filter, count: usize, seed: u64) -> anyhow::Result<Vec<u64>> {
    let ids = bank.draw(filter, count, seed)?;
    if ids.len() < count {
        let tier = filter.tier.map(|tier| format!(" {tier}")).unwrap_or_default();
        tell(format_args!("warning: the bank has only {} of the {count}{tier} puzzles", ids.len()));
    }
    Ok(ids)
}

/// A draw from each tier that is allowed, in turn, so that any leading part is balanced.
fn draw_per_tier(bank: &Bank, all: &Filter, count: usize, seed: u64) -> anyhow::Result<Vec<u64>> {
    let mut places = Vec::new();
    for tier in Tier::ALL.into_iter().filter(|&tier| all.tier.is_none_or(|only| only == tier)) {
        let filter = Filter { tier: Some(tier), ..all.clone() };
        places.extend(draw(bank, &filter, count, seed)?.into_iter().enumerate());
    }
    places.sort_by_key(|&(place, _)| place);
    Ok(places.into_iter().map(|(_, id)| id).collect())
}

fn fit(entry: Entry, symbols: &Symbols) -> Result<Entry, String> {
    let shape = entry.puzzle.shape();
    match symbols.side() {
        Some(side) if side != shape.side() => {
            Err(format!("{side} symbols do not fit a {shape} puzzle; add --size {side}"))
        }
        _ => Ok(entry),
    }
}

fn print(printer: &Printer, out: &mut impl Write, id: u64, entry: &Entry) -> io::Result<()> {
    let text = |text| printer.text(text);
    let board = printer.board(&entry.puzzle);
    printer.row(out, &board, || {
        json!({
            "id": id,
            "puzzle": board,
            "solution": printer.board(&entry.solution),
            "clues": entry.puzzle.clues(),
            "ser": entry.ser.map(Ser::as_f64),
            "tier": entry.ser.map(|ser| ser.tier().name()),
            "source_rating": entry.source_rating,
            "source_id": entry.source_id.as_deref().map(text),
            "origin": text(&entry.origin),
            "box": entry.puzzle.shape().box_size(),
        })
    })
}
