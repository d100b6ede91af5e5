//! Files that are refused by name, and the option that would help.

use sudoku_solvers::formats::Hint;

use super::*;

#[test]
fn pencil_marks_are_refused() {
    let open = |(given, solved): (char, char)| {
        move |digit: char| digit == solved || (given == '.' && digit > '6')
    };
    let cells = || A.chars().zip(SOLVED_A.chars()).map(open);
    let placed: Vec<String> =
        cells().map(|has| ('1'..='9').map(|it| if has(it) { it } else { '.' }).collect()).collect();
    let listed: Vec<String> = placed.iter().map(|it| it.replace('.', "")).collect();
    let lines = |cells: &[String], between: &str| {
        cells.chunks(9).map(|it| it.join(between) + "\n").collect::<String>()
    };
    for file in [
        placed.concat(),
        placed.concat().replace('.', "0"),
        placed.join(" "),
        lines(&placed, ""),
        lines(&placed, " "),
        listed.join(" "),
        listed.join(","),
        lines(&listed, "  "),
        format!("{{\"puzzle\":\"{}\"}}", placed.concat()),
    ] {
        expect(file, &["!f:1: these are pencil marks, and candidates are not supported"]);
    }
    expect(format!("id,puzzle\n1,{}\n", placed.concat()), &["!f:2: these are pencil marks"]);
    expect(format!(":0000:x:{A}:411 712::\n"), &["!f:1: these are pencil marks, and candidates"]);
}

#[test]
fn a_full_grid_that_counts_from_zero_is_refused() {
    let value = |at: usize| (at / 16 % 4 * 4 + at / 64 + at) % 16;
    let line: String = (0..256).map(|at| format!("{:X}", value(at))).collect();
    let numbers: Vec<String> = (0..256).map(|at| value(at).to_string()).collect();
    for file in [line.clone(), line.to_lowercase(), rows(&line, " ").join("\n"), numbers.join(",")]
    {
        let error = read(file, &annotated()).remove(0).unwrap_err();
        assert!(
            error.is_fatal() && error.hint() == Some(&Hint::SymbolsFromZero("0123456789ABCDEF")),
            "{error}"
        );
    }
    let options = ReadOptions { symbols: "0123456789ABCDEF".parse().ok(), ..annotated() };
    assert_eq!(records(line, &options)[0].puzzle.givens().clues(), 256);
}

#[test]
fn numpy_files_and_lfs_pointers_are_named() {
    expect(b"\x93NUMPY\x01\0v\0{", &["!f: this is a NumPy file"]);
    expect(zip(&[("a.npy", b"\x93NUMPY\x01\0v\0{")]), &["!f/a.npy: this is a NumPy file"]);
    expect("version https://git-lfs.github.com/spec/v1\r\nsize 1\r\n", &["!f: this is a Git LFS"]);
}

#[test]
fn the_option_that_would_help_is_data() {
    let (tall, hex) = (format!("{:.<36}", "1.......1"), format!("{:.<256}", "0123456789ABCDEF"));
    for (file, options, hint) in [
        (format!("{A} {B}"), annotated(), Hint::PuzzleColumn),
        (format!("a,b\n{A},{B}"), annotated(), Hint::PuzzleColumn),
        (A.replace('3', "Z"), annotated(), Hint::Symbols),
        (hex, annotated(), Hint::SymbolsFromZero("0123456789ABCDEF")),
        (tall, annotated(), Hint::Shape("3x2".parse().unwrap())),
        ("................\n".repeat(16), annotated(), Hint::OneOrSixteen),
        (rows(A, "").join("\n"), with_boxes("2x3"), Hint::Mismatch),
    ] {
        let error = read(file, &options).remove(0).unwrap_err();
        assert_eq!(error.hint(), Some(&hint));
        assert!(!error.to_string().contains("--"), "{error}");
    }
}
