//! Puzzle files as people keep them.

use std::io::Cursor;

use sudoku_solvers::formats::{ReadOptions, Reader};
use sudoku_solvers::{Grid, Shape};

use crate::harness::{CORPUS, command, corpus, finish, outside_data, piped, run_in};

const COUNT: usize = 20;

fn kaggle() -> String {
    CORPUS.lines().take(COUNT + 1).map(|row| format!("{row}\n")).collect()
}

fn list() -> String {
    corpus(COUNT).iter().map(|(puzzle, _)| format!("{puzzle}\n")).collect()
}

fn solutions() -> Vec<&'static str> {
    corpus(COUNT).into_iter().map(|(_, solution)| solution).collect()
}

/// `text` with each line changed.
fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

/// `text` as Windows, an old Mac or a spreadsheet might save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        format!("{text}\x1a").into(),
        format!("My puzzles,,,,\n\n{text},,,,\n,,,,\n").into(),
        [b"R\xe4tsel\r\n", text.as_bytes()].concat(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[test]
fn every_variant_of_a_kaggle_file_or_a_list_gives_the_clean_result() {
    let (kaggle, list) = (kaggle(), list());
    let decimal_comma = |row: &str| {
        let (rest, rating) = row.rsplit_once(',').unwrap();
        format!("{};{}", rest.replace(',', ";"), rating.replace('.', ","))
    };
    for text in [
        kaggle.clone(),
        kaggle.to_uppercase(),
        kaggle.replace(',', "\t"),
        kaggle.replace("puzzle,solution", "quizzes,solutions"),
        kaggle.split_once('\n').unwrap().1.to_owned(),
        each_line(&kaggle, decimal_comma),
        each_line(&kaggle, |row| row.rsplit(',').collect::<Vec<_>>().join(",")),
        each_line(&kaggle, |row| format!("\"{}\"", row.replace(',', "\",\""))),
        list.clone(),
        list.replace('.', "0"),
        each_line(&list, |line| format!("\"{line}\"")),
        each_line(&list, |line| format!("{line} \t;;\n")),
    ] {
        for file in savings(&text) {
            assert_eq!(piped("solve", file).exits(0).lines(), solutions(), "{text}");
        }
    }
}

#[test]
fn what_a_spreadsheet_mangled_is_named_and_the_rest_is_solved() {
    let (puzzle, solution) = corpus(2)[1];
    let robbed = format!("1{}", &puzzle.replace('.', "0")[3..]);
    for (mangled, cause) in [("4.30021E+78", "a spreadsheet turned"), (&robbed, "79 cells")] {
        for (text, line) in [(kaggle(), 3), (list(), 2)] {
            let ran = piped("solve", text.replace(puzzle, mangled)).exits(1);
            let ran = ran.tells(&format!("standard input:{line}: {cause}"));
            let answer = |other| if other == solution { "invalid" } else { other };
            assert_eq!(ran.lines(), solutions().into_iter().map(answer).collect::<Vec<_>>());
        }
    }
}

#[test]
fn archives_are_read_from_a_file_or_a_pipe() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/archives");
    let solution =
        "431695872769128435258374961592846713347951628816237549983762154174583296625419387";
    for name in ["one.csv.gz", "one.zip"] {
        assert_eq!(run_in(folder, &format!("solve {name}")).exits(0).lines(), [solution]);
        let bytes = std::fs::read(format!("{folder}/{name}")).unwrap();
        assert_eq!(piped("solve", &bytes).exits(0).lines(), [solution]);
        piped("solve", &bytes[..bytes.len() - 30]).exits(2).tells("damaged or cut short");
    }
}

#[test]
fn the_programs_own_output_reads_back() {
    for format in ["csv", "json"] {
        for verb in ["solve", "check", "count"] {
            let written = piped(&format!("{verb} --format {format}"), list()).exits(0).out;
            assert_eq!(piped("solve", written).exits(0).lines(), solutions());
        }
    }
    for format in ["plain", "csv", "json", "grid"] {
        let written = piped(&format!("solve --format {format}"), format!("123\n{}", list()));
        let again = piped("solve", written.exits(1).out).exits(1);
        assert_eq!(again.lines(), [vec!["invalid"], solutions()].concat(), "{format}");
    }
}

/// A full grid of `shape`, and the puzzle that lacks one cell in each row and so has that solution.
fn sized(shape: Shape) -> (String, String) {
    let value = |cell| {
        let (row, column) = shape.position(cell);
        let shift = row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
        ((shift + column) % shape.side() + 1) as u8
    };
    let solution = Grid::from_values(shape, &shape.cells().map(value).collect::<Vec<_>>()).unwrap();
    let mut puzzle = solution.clone();
    (0..shape.side()).for_each(|row| puzzle.clear(shape.cell(row, row)));
    (puzzle.to_string(), solution.to_string())
}

#[test]
fn every_size_is_solved_checked_and_counted() {
    for side in [4, 6, 8, 9, 12, 16, 25] {
        let (puzzle, solution) = sized(Shape::with_side(side).unwrap());
        let rows: Vec<&str> = (0..side).map(|row| &puzzle[row * side..][..side]).collect();
        for file in [puzzle.clone(), rows.join("\n"), format!("id,puzzle\n1,{puzzle}")] {
            assert_eq!(piped("solve", &file).exits(0).lines(), [&solution]);
            assert_eq!(piped("check", &file).exits(0).lines(), ["unique"]);
            assert_eq!(piped("count", &file).exits(0).lines(), ["1"]);
        }
        for typed in [puzzle.clone(), puzzle.to_lowercase(), rows.join(" ")] {
            assert_eq!(finish(command("solve").arg(typed), "").exits(0).lines(), [&solution]);
        }
        let drawn = piped("solve --format grid", &puzzle).exits(0).out;
        assert_eq!(piped("solve", drawn).exits(0).lines(), [&solution]);
    }
}

#[test]
fn flags_settle_the_alphabet_the_boxes_and_the_column() {
    let lettered = |line: &str| -> String {
        let symbol = |c: char| c.to_digit(10).map_or(c, |at| b" CNGBIM213"[at as usize].into());
        line.chars().map(symbol).collect()
    };
    let (puzzle, solution) = corpus(1)[0];
    let ran = piped(&format!("solve --symbols CNGBIM213 {}", lettered(puzzle)), "").exits(0);
    assert_eq!(ran.lines(), [lettered(solution)]);
    piped("solve", lettered(puzzle)).exits(1).tells("--symbols");

    let (tall, answer) = sized("3x2".parse().unwrap());
    piped("solve", &tall).exits(1).tells("--box 3x2");
    assert_eq!(piped("solve --box 3x2", &tall).exits(0).lines(), [answer + " 3x2"]);

    let sixteen = "................\n".repeat(16);
    piped("check", &sixteen).exits(2).tells("--box 4x4").tells("--box 2x2");
    assert_eq!(piped("check --box 4x4", &sixteen).exits(0).lines(), ["multiple"]);
    assert_eq!(piped("count --box 2x2", &sixteen).exits(0).lines(), ["288"; 16]);

    let two = format!("before,after\n{},{puzzle}\n", ".".repeat(81));
    piped("solve", &two).exits(2).tells("--puzzle-column");
    assert_eq!(piped("solve --puzzle-column after", &two).exits(0).lines(), [solution]);
    piped("solve --puzzle-column quiz", &two).exits(2).tells("are `before`, `after`");
}

#[test]
fn a_file_that_is_refused_by_name_gets_no_answer() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/solvers/tests/formats/cases");
    for (name, word) in [
        ("hex-full-grid.txt", "--symbols 0123456789ABCDEF"),
        ("lfs-pointer.csv", "Git LFS"),
        ("array.npy", "NumPy"),
        ("zero-based-9.txt", "--symbols 012345678"),
        ("letters-a-y.txt", "--symbols"),
        ("repeated-name.zip", "same name"),
    ] {
        assert_eq!(run_in(folder, &format!("check {name}")).exits(2).tells(word).out, "");
    }
}

#[test]
fn an_indented_json_array_is_read_from_a_pipe() {
    let objects =
        corpus(COUNT).into_iter().map(|(puzzle, _)| serde_json::json!({ "grid": puzzle }));
    let file = format!("{:#}", serde_json::Value::from_iter(objects));
    assert_eq!(piped("solve", file).exits(0).lines(), solutions());
}

#[test]
fn an_operand_is_a_puzzle_only_if_it_looks_like_one() {
    for name in ["puzzles", "2024-12-25_1030.txt", "PUZZLES_FOR_MONDAY.CSV", "a/b/c/sudoku.csv"] {
        piped(&format!("solve {name}"), "").exits(2).tells(&format!("{name}: "));
    }
    piped("solve 4.30021E+78", "").exits(1).tells("a spreadsheet");
    piped(&format!("solve {}", &corpus(1)[0].0[1..]), "").exits(1).tells("80 cells");
}

#[test]
fn a_file_that_cannot_be_used_exits_2() {
    piped("solve", "Dear diary\n").exits(2).tells("no puzzle");
    piped("solve", vec![b'1'; 2 << 20]).exits(2).tells("longer than the limit of 1 MiB");
    piped("solve .", "").exits(2).tells("directory");
}

#[test]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn every_outside_format_has_unique_puzzles() {
    let folder = outside_data("formats");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let ran = finish(command("check").args(files), "").exits(0);
    assert_eq!(ran.lines(), ["unique"; 2087]);
}

/// The puzzles in `file` with their boxes, as the reader sees them.
fn puzzles_in(file: &str) -> Vec<Grid> {
    let reader = Reader::from_stream("file", Cursor::new(file.to_owned()), &ReadOptions::default());
    reader.unwrap().map(|record| record.expect(file).puzzle.givens().clone()).collect()
}

#[test]
fn unusual_boxes_read_back_from_every_command_and_format() {
    for boxes in ["3x2", "4x2", "2x6", "8x2"] {
        let generate = format!("generate --box {boxes} --count 3 --seed 1");
        let made = piped(&generate, "").exits(0).out;
        let puzzles = puzzles_in(&made);
        assert!(puzzles.len() == 3 && puzzles.iter().all(|grid| grid.shape().box_size() == boxes));
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("made"), &made).unwrap();
        run_in(&folder, "bank import --db bank made").exits(0);
        for format in ["plain", "csv", "json", "grid"] {
            let written = |verb: &str| {
                puzzles_in(&run_in(&folder, &format!("{verb} --format {format}")).exits(0).out)
            };
            assert_eq!(written(&generate), puzzles);
            assert_eq!(written("bank export --db bank"), puzzles);
            let tables = matches!(format, "csv" | "json").then_some(["check made", "count made"]);
            let small = (puzzles[0].shape().side() <= 9).then_some("canon made");
            for verb in ["solve made", "shuffle made"]
                .into_iter()
                .chain(small)
                .chain(tables.into_iter().flatten())
            {
                let shapes = Vec::from_iter(written(verb).iter().map(Grid::shape));
                assert_eq!(shapes, [puzzles[0].shape(); 3], "{verb} {format}");
            }
        }
    }
}

#[test]
fn a_table_gains_a_box_column_or_else_a_note() {
    let ((tall, _), (wide, _)) = (sized("3x2".parse().unwrap()), sized("2x3".parse().unwrap()));
    let ran = piped("check --format csv", format!("{tall} 3x2\n{wide}\n")).exits(0);
    assert_eq!(ran.out, format!("puzzle,status,box\n{tall},unique,3x2\n{wide},unique,\n"));
    let ran = piped("check --format csv", format!("{wide}\n{tall} 3x2\n")).exits(0);
    assert_eq!(ran.out, format!("puzzle,status\n{wide},unique\n{tall} 3x2,unique\n"));
    assert_eq!(piped("check", ran.out).exits(0).lines(), ["unique"; 2]);
}

#[test]
fn the_recipe_against_leaks_holds_with_unusual_boxes() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, arguments: &str| {
        std::fs::write(folder.path().join(name), run_in(&folder, arguments).exits(0).out).unwrap();
    };
    save("all", "generate --box 3x2 --count 20 --seed 1");
    save("train", "canon --unique --format csv --ids all");
    for format in ["plain", "csv", "json", "grid"] {
        save("copies", &format!("shuffle --copies 2 --seed 1 --format {format} train"));
        let ran = run_in(&folder, "canon --unique --exclude train copies").exits(0);
        assert_eq!(ran.tells("40 excluded").out, "");
    }
}
