//! The files in `cases/`, each against its row of `expected.csv`.

use std::path::Path;

use serde::Deserialize;

use crate::harness::run_in;

#[derive(Deserialize)]
struct Case {
    file: String,
    command: String,
    /// `output`, `error`, `either` of those, or `partial`: an answer and then an error.
    expect: String,
    output: String,
    /// The error has one of these words, which `|` separates.
    message: String,
}

#[test]
fn every_case_gives_its_output_or_its_error() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/cases");
    let mut reader = csv::Reader::from_path(directory.join("expected.csv")).unwrap();
    let cases = Vec::from_iter(reader.deserialize::<Case>().map(Result::unwrap));
    assert_eq!(cases.len() + 1, directory.read_dir().unwrap().count());
    for Case { file, command, expect, output, message } in cases {
        let result = run_in(&directory, &format!("{command} {file}"));
        let has_output = result.lines().join(" ").contains(&output)
            && (command != "hint" || result.lines().len() == 1);
        let cause = result.err.replace(&file, "").to_lowercase();
        let has_error =
            result.code != 0 && message.to_lowercase().split('|').any(|it| cause.contains(it));
        let is_refused = has_error && result.lines().iter().all(|&line| line == "invalid");
        let is_expected = match expect.as_str() {
            "output" => has_output,
            "error" => is_refused,
            "either" => has_output || is_refused,
            _ => has_error && result.lines() == [output.as_str(), "invalid"],
        };
        assert!(is_expected, "{file}: {result:?}");
    }
}
