//! Single cells, on the fast path of a list and in an alphabet.

use sudoku_solvers::formats::Symbols;

use super::*;

#[test]
fn every_pair_of_cells_clashes_just_when_the_rules_say_so() {
    let pairs = (0..81).flat_map(|first| (0..first).map(move |second| (first, second)));
    let lines: Vec<String> = pairs
        .flat_map(|(first, second)| {
            ('1'..='9').map(move |digit| {
                (0..81).map(|at| if at == first || at == second { digit } else { '.' }).collect()
            })
        })
        .collect();
    let unchecked = ReadOptions { defer_clash_check: true, ..ReadOptions::default() };
    let file = lines.join("\n");
    let (checked, unchecked) = (read(&file, &ReadOptions::default()), records(&file, &unchecked));
    assert_eq!((checked.len(), unchecked.len()), (lines.len(), lines.len()));
    for ((line, checked), unchecked) in lines.iter().zip(checked).zip(unchecked) {
        assert_eq!(checked.is_ok(), grid(line).validate().is_ok(), "{line}");
        assert_eq!(unchecked.puzzle, grid(line));
    }
}

#[test]
fn only_digits_and_blanks_are_cells() {
    for (byte, at) in (b'!'..=u8::MAX).flat_map(|byte| [(byte, 3), (byte, 40), (byte, 53)]) {
        let mut line = [b'.'; 81];
        (line[at], line[64]) = (byte, b'9');
        let found = read([A.as_bytes(), b"\n", &line, b"\n"].concat(), &ReadOptions::default());
        let is_cell = byte.is_ascii_digit() || b".-_*xX".contains(&byte);
        assert_eq!(found[1].is_ok(), is_cell, "{byte} at {at}");
    }
}

#[test]
fn every_alphabet_survives_text() {
    for text in ["WORD", "aAbB", "0123456789ABCDEF", "一二三四", "123456789ABCDEFGHIJKLMNOP"] {
        assert_eq!(text.parse::<Symbols>().unwrap().to_string(), text);
    }
    assert_eq!(Symbols::default().to_string(), "standard");
    assert_eq!("standard".parse(), Ok(Symbols::default()));
}
