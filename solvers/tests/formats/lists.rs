//! A puzzle a line.

use sudoku_solvers::formats::{Symbols, SymbolsError, spreadsheet_safe};

use super::*;

#[test]
fn comments_and_fields_may_stand_around_a_puzzle() {
    for line in [
        format!("  {A}\t"),
        format!("{A} # hard"),
        format!("{A}#1"),
        format!("{A};7.2;someone"),
        format!("00005f662e09 {A}  3.4"),
        format!("Puzzle 1: {A}"),
        format!("\"{A}\","),
        format!("'{}", A.replace('.', "0")),
        format!("{SOLVED_A},{A}"),
        format!("{} {A}", "9f86d081884c7d65".repeat(4)),
        format!("123e4567-e89b-12d3-a456-426614174000,{A}"),
        format!("1234123412341234,{A}"),
        rows(A, "").join(" "),
        format!("Hard: {}", rows(A, "").join("/")),
        rows(A, ",").join(","),
        format!("[[{}]]", rows(A, ", ").join("], [")),
    ] {
        expect(format!("# list\n\n{line}\n\n// more\n{B}\n{line}"), &[A, B, A]);
    }
}

#[test]
fn titles_are_passed_over_but_words_within_a_list_are_not() {
    expect(format!("My puzzles\n2024-12-25\n{}\n{A}\n{B}\n", "-".repeat(64)), &[A, B]);
    expect(format!("Puzzle 1\n{A}\nPuzzle 2\n{B}\n"), &[A, B]);
    expect(format!("{A}\nhello\n7\n{B}\n"), &[A, "f:2: `hello` is not a puzzle", "f:3: `7`", B]);
    expect(format!("unsolvable\n{A}\n"), &["f:1: `unsolvable` stands in place", A]);
}

#[test]
fn a_damaged_line_is_named_and_the_others_go_on() {
    let zeros = A.replace('.', "0");
    let rounded = format!("{}{}", &zeros[1..16], "0".repeat(66));
    for (line, cause) in [
        (A[..80].to_owned(), "80 cells, where a 9×9 grid has 81"),
        (format!("{A}."), "82 cells"),
        (format!("{} 5", &A[..80]), "80 cells"),
        (A[..20].to_owned(), "20 cells"),
        (zeros[1..].to_owned(), "80 cells, where a 9×9 grid has 81; if a spreadsheet dropped"),
        ("4.30021E+78".to_owned(), "a spreadsheet turned the grid into `4.30021E+78`"),
        ("4,30021E+78".to_owned(), "a spreadsheet turned the grid into"),
        (format!("4.30021E+78,{SOLVED_A}"), "a spreadsheet turned the grid into"),
        (format!("{},{SOLVED_A}", &zeros[1..]), "80 cells"),
        (format!("{}?,{SOLVED_A}", &A[..80]), "r9c9 holds `?`"),
        (rounded, "a spreadsheet seems to have rounded this to 14 digits"),
        (A.replacen('.', "3", 1), "r1c1 and r1c2 both hold 3 in row 1"),
        (A.replacen('.', "o", 1), "r1c1 holds `O` or 24, which is not a digit of a 9×9 grid"),
        (A.replacen('.', "\u{1b}", 1), "r1c1 holds `\\u{1b}`"),
        (format!("{A} {B}"), "two puzzles on one line"),
    ] {
        let (first, third) = (format!("f:1: {cause}"), format!("f:3: {cause}"));
        expect(format!("{line}\n{B}\n{line}\n{B}\n"), &[&first, B, &third, B]);
    }
}

#[test]
fn a_line_cut_to_the_length_of_a_smaller_grid_is_not_one() {
    for length in [16, 36, 64] {
        let cut = format!("{:.<length$}", ".1.2");
        expect(format!("{A}\n{cut}"), &[A, &format!("f:2: {length} cells, where a 9×9")]);
    }
    let robbed = format!("{:0<64}", "1000002030000009000000000000005");
    expect(robbed, &["f:1: 64 cells, where a 9×9 grid has 81; if a spreadsheet dropped"]);
}

#[test]
fn a_solution_is_not_taken_for_a_missing_puzzle() {
    let file = format!("1,{A},{SOLVED_A}\n2,,{SOLVED_B}\n{SOLVED_B}\n");
    expect(file, &[A, "f:2: the puzzle is missing", "f:3: the puzzle is missing"]);
    let grouped = format!("\"{}\",{SOLVED_A}", ["300"; 27].join(","));
    expect(grouped, &["f:1: the puzzle is missing or damaged"]);
    expect(format!("1,,{SOLVED_A}\n"), &["f:1: the puzzle is missing"]);
    expect(format!("{SOLVED_A}\n{SOLVED_B}\n"), &[SOLVED_A, SOLVED_B]);
}

#[test]
fn a_solution_grouped_in_thousands_is_read_as_under_a_header() {
    let groups: Vec<&str> = (0..81).step_by(3).map(|at| &SOLVED_A[at..at + 3]).collect();
    for mark in [",", " ", "\u{a0}", "'"] {
        let row = format!("123;{A};\"{}\";24\n", groups.join(mark));
        for file in [format!("id;puzzle;solution;clues\n{row}"), row] {
            assert_eq!(records(&file, &annotated())[0].solution, Some(grid(SOLVED_A)), "{file}");
        }
    }
    let long = format!("{A},\"{},000\"", groups.join(","));
    expect_with(&long, &annotated(), &["f:1: in the solution, 84 cells"]);
    expect(&long, &[A]);
}

#[test]
fn boards_to_count_may_be_nearly_empty() {
    for start in ["", "1", "123456789"] {
        expect(format!("{start:0<81}"), &[&format!("{start:.<81}")]);
    }
    expect("-".repeat(81), &[&".".repeat(81)]);
}

#[test]
fn the_clash_check_can_be_left_to_the_caller() {
    let clash = A.replacen('.', "3", 1);
    let options = ReadOptions { defer_clash_check: true, ..ReadOptions::default() };
    expect_with(format!("{clash}\n{clash}\n"), &options, &[&clash, &clash]);
}

#[test]
fn lines_are_numbered_with_any_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        let file = ["# top", A, B, "", A, B, ""].join(ending);
        let lines: Vec<u64> = records(file, &annotated()).iter().map(|it| it.line).collect();
        assert_eq!(lines, [2, 3, 5, 6]);
    }
}

#[test]
fn a_file_without_a_puzzle_is_fatal() {
    for file in ["", "\n\n", "# nothing\n", "Dear diary,\nno luck.\n", "id,puzzle\n", "<html/>"] {
        expect(file, &["!f: there is no puzzle in it"]);
    }
    expect(b"\x7fELF\x02\x01\0\0\0", &["!f: this is binary data"]);
    expect("%PDF-1.7\n", &["!f: this is a PDF"]);
}

#[test]
fn an_alphabet_is_read_and_written() {
    for alphabet in ["CNGBIM213", "012345678", "xyzXYZabc", "αβγδεζηθι", "一二三四五六七八九"]
    {
        let symbols: Symbols = alphabet.parse().unwrap();
        let (line, drawn) = (symbols.line(&grid(A)), symbols.grid(&grid(SOLVED_B)));
        assert_eq!(line.chars().nth(1), alphabet.chars().nth(2));
        let options = ReadOptions { symbols: Some(symbols), ..ReadOptions::default() };
        expect_with(format!("{line}\n{line}\n\n{drawn}"), &options, &[A, A, SOLVED_B]);
    }
    let options = ReadOptions { symbols: "CNGBIM213".parse().ok(), ..with_boxes("3x3") };
    expect_with(A, &options, &["f:1: r1c5 holds `9`, which is not among the symbols"]);
    expect_with(
        A,
        &ReadOptions { shape: "2x2".parse().ok(), ..options },
        &["!f: the box size makes"],
    );
}

#[test]
fn a_zero_that_may_be_a_digit_is_refused() {
    let line = format!("{:.<256}", "0123456789ABCDEF");
    expect(&line, &["!f:1: `0` stands beside another kind of blank, so it may be a digit"]);
    let options = ReadOptions { symbols: "0123456789ABCDEF".parse().ok(), ..annotated() };
    expect_with(&line, &options, &[&format!("{:.<256}", "123456789ABCDEFG")]);
}

#[test]
fn a_bad_alphabet_is_refused() {
    assert_eq!("ABCA".parse::<Symbols>(), Err(SymbolsError::Repeated('A')));
    assert_eq!("AB.D".parse::<Symbols>(), Err(SymbolsError::Reserved('.')));
    for text in ["", "ABC", "ABCDE", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"] {
        assert!(matches!(text.parse::<Symbols>(), Err(SymbolsError::Count(_))), "{text}");
    }
}

#[test]
fn labels_are_made_inert_once() {
    for (label, safe) in [
        ("plain", "plain"),
        ("-12", "-12"),
        ("a-b=c", "a-b=c"),
        ("=SUM(A1)", "'=SUM(A1)"),
        (" @x", "' @x"),
        ("-1+2", "'-1+2"),
        ("\t+x", "\t'+x"),
        ("a;=1", "a;'=1"),
    ] {
        let once = spreadsheet_safe(label);
        assert_eq!(once, safe);
        assert_eq!(spreadsheet_safe(&once), once);
    }
}
