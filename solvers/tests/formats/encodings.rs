//! Bytes that become text.

use std::io::read_to_string;

use sudoku_solvers::formats::decoded;

use super::*;

fn latin(text: String) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

#[test]
fn every_encoding_gives_utf_8() {
    let (plain, marked) = ("name\nMüller\n", "\u{feff}name\nMüller\n");
    let [little, big] = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(marked, order));
    for bytes in [plain.into(), marked.into(), little, big] {
        assert_eq!(read_to_string(decoded(&bytes[..])).unwrap(), plain);
    }
    assert_eq!(read_to_string(decoded(&b"M\xfcller"[..])).unwrap(), "M\u{fffd}ller");
}

#[test]
fn windows_1252_gives_the_same_puzzles() {
    expect(latin(rows(A, "\u{a0}").join("\n")), &[A]);
    expect(latin(rows(A, "¦").join("\n")), &[A]);
    expect(latin(format!("id,puzzle\né,{A}\u{a0}\n")), &[A]);
}

#[test]
fn text_that_would_be_garbled_is_refused_by_its_encoding() {
    let options = ReadOptions { puzzle_column: Some("Rätsel".into()), ..annotated() };
    for (file, options) in [
        (latin(format!("vorher,Rätsel\n{A},{B}\n")), options),
        (latin(format!("id,puzzle\ncafé,{A}\ncafè,{B}\n")), annotated()),
        (latin(format!("café,{A}\n")), marking()),
    ] {
        let error = read(file, &options).remove(0).unwrap_err();
        assert!(error.is_fatal() && error.problem().contains("Windows-1252"), "{error}");
    }
    expect(
        utf16(A, u16::to_le_bytes),
        &["!f: this is binary data, or UTF-16 with no byte-order mark"],
    );
}
