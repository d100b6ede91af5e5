//! Writing all that follows from a run's measurements: tables, figures and the report.

use crate::analysis::Analysis;
use crate::report::{Report, html};
use crate::results::{Folder, Output, REPORT};
use crate::study;

pub fn analyse(folder: &Folder) -> anyhow::Result<Analysis> {
    Analysis::of(folder, study::all_layouts())
}

/// Saves the derived tables, the figures and `report.html`. Figures of ours that the run has nothing
/// for any more are removed.
pub fn save(analysis: &Analysis, output: &Output) -> anyhow::Result<Report> {
    analysis.save(output)?;
    let report = Report::of(analysis)?;
    let mut drawn = Vec::new();
    for figure in report.sections.iter().flat_map(|section| &section.figures) {
        drawn.push(format!("figures/{}", figure.file));
        output.write(&drawn[drawn.len() - 1], &figure.wide)?;
    }
    let listed = analysis.manifest.iter().flat_map(|manifest| manifest.files.keys());
    listed
        .filter(|name| name.starts_with("figures/") && !drawn.contains(name))
        .try_for_each(|name| output.remove(name))?;
    output.write(REPORT, &html::page(&report))?;
    output.seal().map(|()| report)
}
