//! `bank stats`.

use std::io;

use clap::Args;
use serde_json::json;

use super::selection::Selection;
use crate::commands::flags::restrict_to_tables;
use crate::console::{Ending, Format, Printer};

/// Count a bank's puzzles by box size, tier, clues and origin
#[derive(Args)]
#[command(mut_arg("format", restrict_to_tables))]
pub struct Stats {
    /// How to print the counts
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    selection: Selection,
}

impl Stats {
    pub fn run(self) -> anyhow::Result<Ending> {
        let counts = self.selection.open(false)?.stats(&self.selection.filter())?;
        let columns = &["property", "value", "puzzles"];
        let printer = Printer::new(self.format, Default::default(), columns);
        let mut out = io::stdout().lock();
        printer.header(&mut out)?;
        for count in counts {
            let (property, puzzles, value) = (count.property, count.puzzles, &count.value);
            let plain =
                format!("{puzzles:>9}  {property:<6}  {}", value.replace(char::is_control, " "));
            let value = printer.text(value);
            printer.row(
                &mut out,
                plain,
                || json!({ "property": property, "value": value, "puzzles": puzzles }),
            )?;
        }
        Ok(Ending::Done)
    }
}
