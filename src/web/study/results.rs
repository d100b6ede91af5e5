//! A finished run, held in memory so that its folder can go at once.

use std::collections::BTreeMap;
use std::fs;

use anyhow::Context;
use axum::body::Bytes;
use serde_json::{Value, json};

use crate::figures::Figure;
use crate::report::{Report, Section, TextTable};
use crate::results::{Folder, PARTS, layout};
use crate::web::token::Token;

pub struct Results {
    /// A secret that grants read access to this run's `files`, and to nothing else.
    pub id: Token,
    /// The findings, the tables, the figures and the names of the files, as JSON.
    pub summary: Bytes,
    /// Every file of `results/` and `figures/`, by name.
    pub files: BTreeMap<String, Bytes>,
}

impl Results {
    pub fn collect(report: &Report, folder: &Folder) -> anyhow::Result<Results> {
        let files = read_all(folder).context("cannot read the run's files")?;
        let manifest = report.manifest.as_ref().context("the run has no run.json")?;
        let summary = json!({
            "answer": report.answer,
            "suites": report.suites,
            "data": manifest.data.as_ref().map(|origin| &origin.name),
            "boards": manifest.boards.as_ref().map(|origin| &origin.name),
            "solver_runs": layout::solvers().runs.read(folder)?.count(),
            "counts": manifest.counts,
            "warnings": manifest.warnings,
            "sections": report.sections.iter().map(section).collect::<Value>(),
            "files": files.keys().collect::<Vec<_>>(),
        });
        Ok(Results { id: Token::random(), summary: summary.to_string().into(), files })
    }
}

fn read_all(folder: &Folder) -> std::io::Result<BTreeMap<String, Bytes>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder.path(PARTS[0]))?.chain(fs::read_dir(folder.path(PARTS[1]))?) {
        let entry = entry?;
        files.insert(entry.file_name().display().to_string(), fs::read(entry.path())?.into());
    }
    Ok(files)
}

fn section(Section { heading, question, findings, figures, tables }: &Section) -> Value {
    json!({
        "heading": heading,
        "question": question,
        "findings": findings,
        "tables": tables.iter().map(table).collect::<Value>(),
        "figures": figures.iter().map(figure).collect::<Value>(),
    })
}

fn table(table: &TextTable) -> Value {
    let TextTable { title, key, is_main, name_columns, header, rows, .. } = table;
    json!({ "title": title, "key": key, "main": is_main, "names": name_columns, "header": header, "rows": rows })
}

fn figure(Figure { file, title, wide, narrow }: &Figure) -> Value {
    json!({ "file": file, "description": title, "wide": wide, "narrow": narrow })
}
