//! Everything in a record is consumed, is metadata, or is an error that names it.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;
use sudoku_solvers::formats::{Hint, InputFormat};
use sudoku_solvers::{Shape, Transform, random};

use super::variants::{CAGES, REGIONS};
use super::*;

const FORMAT_COUNT: usize = 14;

/// Returns a file of `first` and `second` in the format `index`, with the field `name` beside
/// `second`.
fn write_file(index: usize, [first, second]: [&str; 2], name: &str, value: &str) -> String {
    let [top, bottom] = [first, second].map(|line| rows(line, " ").join("\n"));
    let object = json!({"id": 2, "puzzle": second, name: value});
    match index {
        0 => format!("{first}\n{second} {name}: {value}\n"),
        1 => format!("1,{first}\n2,{second},{name}={value}\n"),
        2 => format!("{top}\n\n{bottom}\n{name}: {value}\n"),
        3 => format!("Puzzle: {first}\nPuzzle: {second}\n{name}: {value}\n"),
        4 => format!("puzzle,{name}\n{first},\n{second},\"{value}\"\n"),
        5 => format!("{name}\tid\tpuzzle\n\t1\t{first}\n{value}\t2\t{second}\n"),
        6 => format!("{}\n{object}\n", json!({"id": 1, "puzzle": first})),
        7 => format!("{}\n{object}\n", json!({"id": 1, "puzzle": first, name: null})),
        8 => format!("{:#}", json!([{"puzzle": first}, object])),
        9 => json!([{"puzzle": first}, {"puzzle": second, "meta": {name: value}}]).to_string(),
        10 => json!({"puzzle": [first, second], name: ["", value]}).to_string(),
        11 => {
            json!({"columns": ["puzzle", name], "data": [[first, ""], [second, value]]}).to_string()
        }
        12 => json!([{"puzzles": [first]}, {name: value, "puzzles": [second]}]).to_string(),
        _ => format!(
            "<opensudoku>\n<game data='{first}'/>\n<game data='{second}' {name}='{value}'/>\n\
             </opensudoku>\n"
        ),
    }
}

/// The name and the value of a field that changes the puzzle.
fn generate_field() -> impl Strategy<Value = (&'static str, String)> {
    let data_names = || select(&["extra", "data2", "layer", "info", "x"][..]);
    let grid = select(&[REGIONS, CAGES][..]).prop_map(str::to_owned);
    let cells = prop::collection::vec((1..=9, 1..=9), 2..6);
    let references = (cells, 0..3).prop_map(|(cells, style)| {
        let format_cell = |&(row, column): &(i32, i32)| match style {
            0 => format!("r{row}c{column}"),
            1 => format!("R{row}C{column}"),
            _ => format!("({row}, {column})"),
        };
        Vec::from_iter(cells.iter().map(format_cell)).join(" ")
    });
    let rule_names = select(&["rules", "variant", "constraints", "ruleset"][..]);
    let rule = "[qzj][a-z]{4,9}( lines| cells are prime)?";
    prop_oneof![(data_names(), grid), (data_names(), references), (rule_names, rule)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_field_that_changes_the_puzzle_never_gives_a_classic_record(
        index in 0..FORMAT_COUNT,
        (name, value) in generate_field(),
        seed: u64,
        options in select(vec![ReadOptions::default(), annotated(), marking()]),
    ) {
        let transform = Transform::random(Shape::CLASSIC, &mut random::seeded(seed, 0));
        let second = transform.apply(&grid(B));
        let file = write_file(index, [A, &second.to_string()], name, &value);
        let results = read(&file, &options.with_all_features());
        let is_classic = |record: &Record| record.puzzle.as_classic() == Some(&second);
        prop_assert!(!results.iter().flatten().any(is_classic), "{file}\n{results:?}");
        prop_assert!(!results.is_empty());
    }
}

#[test]
fn a_scalar_or_a_note_is_metadata_in_every_format() {
    for index in 0..FORMAT_COUNT {
        for (name, value) in [("extra", "7.5"), ("info", "from a newspaper"), ("rules", "classic")]
        {
            expect(write_file(index, [A, B], name, value), &[A, B]);
        }
    }
}

#[test]
fn the_error_names_the_field_that_can_be_ignored() {
    for index in 0..FORMAT_COUNT {
        for (name, value) in [("extra", "r1c1 r1c2"), ("rules", "zigzag"), ("layer", CAGES)] {
            let file = write_file(index, [A, B], name, value);
            let error = read(&file, &annotated()).into_iter().find_map(Result::err).expect(&file);
            let Some(Hint::IgnoreField(field)) = error.hint() else { panic!("{error} in {file}") };
            let options = ReadOptions { ignored_fields: vec![field.to_string()], ..annotated() };
            expect_with(&file, &options, &[A, B]);
        }
    }
}

#[test]
fn a_tag_on_the_grid_is_not_dropped() {
    for tag in ["||X", "X", " X", "&diagonal=1", ";zigzag=r1c1r2c2"] {
        let results = read(format!("{A}\n{B}{tag}\n"), &annotated().with_all_features());
        assert!(matches!(results[..], [Ok(_), Err(_)]), "{tag}: {results:?}");
    }
}

#[test]
fn the_format_option_replaces_detection() {
    let with_format = |format| ReadOptions { format: Some(format), ..annotated() };
    expect_with(format!("7,{A}\n8,{B}\n"), &with_format(InputFormat::Csv), &[A, B]);
    expect_with(format!("\"{A}\"\n"), &with_format(InputFormat::Json), &[A]);
    expect_with(format!("{A}\n"), &with_format(InputFormat::Json), &["!f:1: the line is not"]);
    expect_with(format!("{A}\n"), &with_format(InputFormat::Xml), &["!f: there is no puzzle"]);
}

#[test]
fn a_column_option_applies_to_a_file_with_one_column_and_no_header() {
    let options = ReadOptions { puzzle_column: Some("1".to_owned()), ..annotated() };
    expect_with(format!("{A}\n{B}\n"), &options, &[A, B]);
    let options = ReadOptions { rating_column: Some("2".to_owned()), ..annotated() };
    expect_with(format!("{A}\n"), &options, &["!f: the file has no header"]);
}

#[test]
fn a_forum_tag_may_share_a_line_with_the_grid() {
    let rule = "+-------+-------+-------+";
    let draw_row = |row: &String| format!("| {} | {} | {} |\n", &row[..5], &row[6..11], &row[12..]);
    let bands = rows(A, " ");
    let bands = bands.chunks(3).map(|band| band.iter().map(draw_row).collect::<String>() + rule);
    let drawing = Vec::from_iter(bands).join("\n");
    expect(format!("[code]{rule}\n{drawing}[/code]\n"), &[A]);

    let to_letter = |c: char| c.to_digit(10).map_or(c, |digit| (b'@' + digit as u8).into());
    let lettered = drawing.replace('.', " ").chars().map(to_letter).collect::<String>();
    let error = read(&lettered, &annotated()).remove(0).unwrap_err();
    assert_eq!(error.hint(), Some(&Hint::Symbols), "{error}");
    expect_with(&lettered, &ReadOptions { symbols: "ABCDEFGHI".parse().ok(), ..annotated() }, &[A]);
}

#[test]
fn a_zip_member_is_skipped_with_a_warning_only_if_it_has_no_puzzle() {
    let lettered = A.replace('1', "Q");
    let archive = zip(&[
        ("README.md", b"Two puzzles."),
        ("licensed_puzzles.txt", lettered.as_bytes()),
        ("meta.txt", lettered.as_bytes()),
    ]);
    let options = ReadOptions { symbols: "Q23456789".parse().ok(), ..annotated() };
    let reader = Reader::from_stream("f", Cursor::new(archive), &options).unwrap();
    assert_eq!(reader.list_warnings(), ["f/README.md: skipped, because there is no puzzle in it"]);
    assert_eq!(Vec::from_iter(reader.map(|record| record.unwrap().puzzle.to_string())), [A, A]);
}
