//! Tables as text, and the summary that ends a run.

use std::io::{self, Write};
use std::path::Path;

use comfy_table::{CellAlignment, Table, presets};

use super::exit::tell;
use crate::report::{Report, TextTable};
use crate::results::{PARTS, REPORT};

/// The header and the rows in aligned columns.
pub fn text(table: &TextTable) -> String {
    let mut text = Table::new();
    text.load_style(presets::NOTHING);
    for line in [&table.header].into_iter().chain(&table.rows) {
        text.add_row(line.iter().map(|cell| cell.replace(char::is_control, " ")));
    }
    for (place, column) in text.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if place >= table.name_columns {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    text.trim_fmt() + "\n"
}

/// Repeats the run's warnings, for someone who did not see it being made.
pub fn print_warnings(report: &Report) {
    for warning in report.manifest.iter().flat_map(|manifest| &manifest.warnings) {
        tell(format_args!("warning: {warning}"));
    }
}

/// Prints the main tables of the run that was written in `out`.
pub fn print_summary(report: &Report, out: &Path) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    for table in
        report.sections.iter().flat_map(|section| &section.tables).filter(|table| table.is_main)
    {
        writeln!(stdout, "{}\n{}", table.title, text(table))?;
    }
    report.answer.iter().try_for_each(|sentence| writeln!(stdout, "{sentence}"))?;
    let [results, figures, report] =
        [PARTS[0], PARTS[1], REPORT].map(|name| out.join(name).display().to_string());
    tell(format_args!("Tables are in {results}, figures in {figures}. Open {report}"));
    Ok(())
}
