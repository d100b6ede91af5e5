//! Tables of cells, boxed grids, and the files of other Sudoku programs.

use sudoku_solvers::formats::Symbols;

use super::*;

fn cells(line: &str, blank: &str, suffix: &str) -> String {
    let cell = |c| if c == '.' { blank.to_owned() } else { format!("{c}{suffix}") };
    line.chars().map(cell).collect::<Vec<_>>().join(",")
}

fn names(prefix: &str, count: usize) -> String {
    (0..count).map(|at| format!("{prefix}{at}")).collect::<Vec<_>>().join(",")
}

#[test]
fn a_table_may_have_a_column_for_each_cell() {
    let long = ".000000000000000000e+00";
    for (blank, suffix) in
        [("0", ""), ("", ""), ("0.0", ".0"), ("", ".0"), ("NA", ""), (&format!("0{long}"), long)]
    {
        let [a, b, solved_a, solved_b] =
            [A, B, SOLVED_A, SOLVED_B].map(|it| cells(it, blank, suffix));
        let (numbers, named) = (names("", 81), names("cell_", 81));
        for file in [
            format!("{a}\n{b}\n"),
            format!("{numbers}\n{a}\n{b}\n"),
            format!(",{numbers}\n0,{a}\n1,{b}\n"),
            format!("My puzzles\n\nUnnamed: 0,{named},level\n7,{a},3\n2,{b},1\n"),
            format!("0,{a}\n1,{b}\n"),
            format!("1,{a}\n2,{b}\n"),
            format!("one,{a}\ntwo,{b}\n"),
        ] {
            for delimiter in [",", ";", "\t"] {
                expect(file.replace(',', delimiter), &[A, B]);
            }
        }
        solutions::expect_solved(&format!("{a},{solved_a}\n{b},{solved_b}\n"));
        solutions::expect_solved(&format!("{}\n{solved_a},{a}\n{solved_b},{b}\n", names("", 162)));
        let header = format!("id,{},{},rating", names("p", 81), names("s", 81));
        let rated = format!("{header}\n5,{a},{solved_a},2.0\n9,{b},{solved_b},7.5\n");
        solutions::expect_solved(&rated);
        let last = records(rated, &annotated()).remove(1);
        assert_eq!((last.id.as_deref(), last.rating), (Some("9"), Some(7.5)));
        expect(
            rows(A, "").iter().map(|it| cells(it, blank, suffix) + "\n").collect::<String>(),
            &[A],
        );
    }
    let (a, b) = (cells(A, "0", ""), cells(B, "0", ""));
    expect(format!("{}\n{}\n{b}\n", names("c", 81), &a[2..]), &["f:2: 80 cells", B]);
    expect(format!("{b}\n{a},5\n"), &[B, "f:2: 82 cells"]);
}

#[test]
fn a_boxed_grid_may_have_spaces_or_dots_for_blanks() {
    let gappy = format!("{:.<18}{}", "....5", &A[18..]).replacen('5', "9", 1);
    for line in [A, &gappy, "1.....2..3.....4"] {
        let drawn = Symbols::default().grid(&grid(line));
        let each = |change: &dyn Fn(&str) -> String| {
            drawn.lines().map(|it| change(it) + "\n").collect::<String>()
        };
        let ruled = |bar: &str| {
            rows(line, bar).iter().map(|it| format!("{bar}{it}{bar}\n+---+---+\n")).collect()
        };
        for file in [
            each(&|row| row.to_owned()),
            each(&|row| format!("  | {row} |")),
            each(&|row| format!("│ {} │", row.replace('|', "│").replace(['-', '+'], "─"))),
            each(&|row| format!("|{}|", row.replace(' ', ""))),
            ruled(" | "),
        ] {
            for blank in [" ", "·"] {
                let file = file.replace('.', blank);
                let trimmed: Vec<&str> = file.lines().map(str::trim_end).collect();
                expect(format!("{file}\nNext\n{}", trimmed.join("\n")), &[line, line]);
            }
        }
    }
    expect(A.replace('.', "·"), &[A]);
    let collapsed = Symbols::default().grid(&grid(A)).replace(". ", "").replace('.', "");
    assert!(read(collapsed, &annotated()).iter().all(Result::is_err));
}

#[test]
fn a_cell_placed_in_hodoku_is_read() {
    let (marked, placed) = (A.replacen('.', "+4", 1), A.replacen('.', "4", 1));
    let file = format!(":0000:x:{marked}:::\n{marked}\n:0100:3:{A}::311 312::\n");
    expect(file, &[&placed, &placed, A]);
}

#[test]
fn a_players_entry_in_open_sudoku_is_no_given() {
    for (version, notes) in
        [(1, "-"), (1, "1,2,"), (2, "0"), (2, "257|"), (3, "257"), (4, "3|0"), (5, "3|0|2")]
    {
        let cell = |(given, entry)| format!("{entry}|{notes}|{}|", u8::from(given == '.'));
        let data: String = A.chars().zip(SOLVED_A.chars()).map(cell).collect();
        for end in ["&#10;", "\n"] {
            let name = if version < 5 { "data" } else { "cells_data" };
            let game = format!("<game {name}='version: {version}{end}{data}'/>");
            expect(format!("<opensudoku><folder>{game}</folder></opensudoku>"), &[A]);
        }
    }
}

#[test]
fn the_notes_of_qqwing_are_passed_over() {
    let notes = "The solution to the puzzle is unique.\nTime: 9.16 milliseconds\nNumber of Givens: 25\n\
                 Number of Box/Line Intersections: 0\nDifficulty: Intermediate\n";
    let last = "2 puzzles generated in 0.053116 seconds.\n";
    expect(format!("{A}\n{notes}{B}\n{notes}{last}"), &[A, B]);
    expect(
        format!(
            "{}\n\n{notes}{}\n\n{notes}{last}",
            rows(A, " ").join("\n"),
            rows(B, " ").join("\n")
        ),
        &[A, B],
    );
    expect(format!("Puzzle,Time (milliseconds),\n{A},9.16,\n{B},2.5,\n{last}"), &[A, B]);
    expect(format!("{A}\nPuzzle: 1234\n"), &[A, "f:2: `Puzzle: 1234` is not a puzzle"]);
}

#[test]
fn metadata_in_a_zip_is_passed_over() {
    let (table, object) = (format!("puzzle,ser\n{A},1.5\n"), format!("[\"{B}\"]"));
    let archive = zip(&[
        ("dataset-metadata.json", b"{\n \"title\": \"x\"\n}"),
        ("datapackage.json", br#"{"resources": [{"path": "a.csv"}]}"#),
        ("about.yaml", b"title: x\nyear: 2024\n"),
        ("info.txt", b"Made by hand\n"),
        ("schema.csv", b"column,type\npuzzle,string\nsolution,string\n"),
        ("cover.png", b"\x89PNG\0"),
        ("a.csv", table.as_bytes()),
        ("more.json", object.as_bytes()),
    ]);
    expect_with(&archive, &annotated(), &[A, B]);
    assert_eq!(records(archive, &annotated())[0].rating, Some(1.5));
    expect(zip(&[("metadata.json", b"{}")]), &["!f: there is no puzzle"]);
}

#[test]
fn a_delimiter_in_a_label_is_not_the_tables() {
    let options = ReadOptions { rating_column: Some("3".into()), ..annotated() };
    for row in
        [format!("{A},one;two;three,9.5"), format!("a,b,c,d;{A};9,5"), format!("{A} a;b 9.5")]
    {
        assert_eq!(records(&row, &options)[0].rating, Some(9.5), "{row}");
    }
}
