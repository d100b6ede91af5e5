//! A look at the start of a puzzle file, so that the form can offer only what suits it.

use std::io::Cursor;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::http::StatusCode;
use serde_json::{Map, Value, json};
use sudoku_solvers::formats::{ReadError, ReadOptions, Reader, Wanted};
use sudoku_solvers::solve::registry::{self, Entry};

use crate::study::{NamedSolver, Source};
use crate::web::reading::list_choices;
use crate::web::refusal::Refusal;

pub const MOST_BYTES: usize = 32 << 20;
const LONGEST_NAME: usize = 80;

/// The records that [`inspect`] reads.
const INSPECTED: usize = 100;

/// The request's body, or why it is too large.
pub fn accept(body: Result<Bytes, BytesRejection>) -> Result<Bytes, Refusal> {
    body.map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            let most = MOST_BYTES >> 20;
            let advice = "`sudoku-lab bench` takes any size";
            Refusal::new(status, format_args!("the file is over {most} MiB; {advice}"))
        }
        status => Refusal::new(status, rejection.body_text()),
    })
}

/// The `name` is only a label.
pub fn source(name: Option<&str>, bytes: &[u8]) -> Source {
    Source::Bytes(sanitize_name(name), Arc::from(bytes))
}

fn sanitize_name(name: Option<&str>) -> String {
    let characters = name.unwrap_or("the upload").chars();
    characters.filter(|character| !character.is_control()).take(LONGEST_NAME).collect()
}

/// Returns the size of the puzzles, whether they have ratings, the solvers that cannot take them
/// and the reader's warnings.
pub fn inspect(name: Option<&str>, bytes: Bytes, options: ReadOptions) -> Result<Value, Refusal> {
    let options = ReadOptions { wanted: Wanted::Everything, ..options };
    let convert_error =
        |error: ReadError| Refusal::bad(&error).offering(list_choices(&error, &options));
    let reader = Reader::from_stream(&sanitize_name(name), Cursor::new(bytes), &options);
    let mut reader = reader.map_err(convert_error)?;
    let (mut shapes, mut faults) = (Vec::new(), Vec::new());
    for record in reader.by_ref().take(INSPECTED) {
        match record {
            Ok(record) => shapes.push(record.puzzle.shape()),
            Err(error) if error.is_fatal() => return Err(convert_error(error)),
            Err(error) => faults.push(error),
        }
    }
    // The study warns of a few bad records. If another option would mend most of the records,
    // the file is being read in the wrong way.
    faults.retain(|fault| shapes.is_empty() || fault.hint().is_some());
    if faults.len() > shapes.len() {
        return Err(convert_error(faults.swap_remove(0)));
    }
    let shape = *shapes.first().ok_or_else(|| Refusal::bad("the file holds no puzzle"))?;
    let refusal = |entry: &Entry| {
        let error = NamedSolver::built_in(entry, 1, shape).err()?;
        Some((entry.name.to_owned(), error.to_string().into()))
    };
    Ok(json!({
        "side": shape.side(),
        "rated": reader.rating_column().is_some(),
        "warnings": reader.list_warnings(),
        "refusals": registry::ALL.iter().filter_map(refusal).collect::<Map<_, _>>(),
    }))
}
