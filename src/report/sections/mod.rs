//! The sections of the report. A study that has none of its own gets the [plain](plain) one.

mod counting;
mod parallel;
mod scaling;
mod suites;
mod tiers;
mod why;

use itertools::chain;

pub use self::tiers::difficulty;
pub use self::why::what_pays;
use super::section::Section;
use super::{sentences, tables};
use crate::analysis::{Analysis, Study};
use crate::figures::groups;

type Write = fn(&Analysis, &Study) -> anyhow::Result<Section>;

/// Each section in order, with the study that it is about.
const SECTIONS: [(&str, Write); 13] = [
    ("suites", suites::winners),
    ("ablation", why::inference),
    ("ablation", why::branching),
    ("suites", why::gaps),
    ("suites", suites::causes),
    ("solvers", tiers::section),
    ("solvers", why::gaps),
    ("scaling", scaling::section),
    ("suites", suites::memory),
    ("throughput", suites::batches),
    ("enumeration", counting::enumeration),
    ("parallel", parallel::section),
    ("generation", counting::generation),
];

/// Every section that the run has a table or a figure for.
pub fn of(analysis: &Analysis) -> anyhow::Result<Vec<Section>> {
    let own =
        SECTIONS.iter().filter_map(|(name, write)| Some(write(analysis, analysis.study(name)?)));
    let has_none = |study: &&Study| {
        study.layout.summary.is_some()
            && SECTIONS.iter().all(|(name, _)| *name != study.layout.name)
    };
    let mut sections: Vec<Section> =
        own.chain(analysis.studies.iter().filter(has_none).map(plain)).collect::<Result<_, _>>()?;
    sections.retain(|section| !section.tables.is_empty());
    Ok(sections)
}

fn plain(study: &Study) -> anyhow::Result<Section> {
    let (name, title) =
        (study.layout.name, format!("Median time in the {} study", study.layout.name));
    Section::new(
        name,
        &format!("Which solver wins in the {name} study?"),
        chain!(sentences::verdicts(study), [sentences::timeouts(study)], sentences::faults(study)),
        [groups::medians(study, &title)],
        [
            tables::medians(&title, study),
            tables::standings("Each group", "group", study),
            tables::pairs(study),
        ],
    )
}
