//! The files in `cases/`, each against its row of `expected.csv`.

use std::path::Path;

use super::*;

#[test]
fn every_case_is_read_or_refused_as_expected() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/cases");
    let expected = std::fs::read_to_string(folder.join("expected.csv")).unwrap();
    assert_eq!(expected.lines().count(), folder.read_dir().unwrap().count());
    for row in expected.lines().skip(1) {
        let [name, expect, word, puzzles] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        for options in [ReadOptions::default(), annotated()] {
            let reader = Reader::open(&folder.join(name), &options);
            let found = reader.map_or_else(|error| vec![Err(error)], Iterator::collect);
            match &found[..] {
                [Err(error)] if expect != "read" => {
                    let told = format!("{} {:?}", error.problem(), error.hint()).to_lowercase();
                    assert!(error.is_fatal() && told.contains(&word.to_lowercase()), "{error}");
                }
                _ => {
                    let found: Vec<_> =
                        found.into_iter().map(|it| it.unwrap().puzzle.to_string()).collect();
                    assert_eq!(found.join(" "), puzzles, "{name}");
                }
            }
        }
    }
}
