//! Sources that never end, and sources that have no more for now.

use std::io::{self, Read};

use super::*;

/// A source that repeats some text for ever.
struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.iter_mut().zip(&mut self.0).for_each(|(slot, byte)| *slot = byte);
        Ok(buffer.len())
    }
}

fn endless(start: &str, repeated: &str) -> Result<Reader, ReadError> {
    let rest = Endless(repeated.as_bytes().to_vec().into_iter().cycle());
    Reader::from_stream("f", Cursor::new(start.to_owned()).chain(rest), &annotated())
}

/// A terminal at which nothing more has been typed.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits for more than it needs");
    }
}

#[test]
fn a_typed_puzzle_comes_out_at_once() {
    for (typed, count) in [
        (format!("{A}\n"), 1),
        (format!("{A}\r"), 1),
        (format!("{A}\n{}\n{B} # note\n", &A[1..]), 3),
        ("1.....1..3.....4\n1.....2..3.....4\n".to_owned(), 2),
        (format!("id,puzzle\n1,{A}\n"), 1),
        (format!("{{\"puzzle\":\"{A}\"}}\n"), 1),
        (rows(A, " ").join("\n") + "\n\n", 1),
    ] {
        let reader =
            Reader::from_stream("f", Cursor::new(typed).chain(Waiting), &annotated()).unwrap();
        assert_eq!(reader.take(count).count(), count);
    }
}

#[test]
fn endless_puzzles_stream_in_every_format() {
    for (start, repeated) in [
        ("", format!("{A}\n")),
        ("", rows(A, "").join("\n") + "\n"),
        ("id,puzzle\n", format!("1,{A}\n")),
        ("", format!("{{\"puzzle\":\"{A}\"}}\n")),
        ("<opensudoku>\n", format!("<game data='{A}'/>\n")),
    ] {
        let reader = endless(start, &repeated).unwrap();
        assert_eq!(
            reader.take(3000).filter(|it| it.as_ref().unwrap().puzzle == grid(A)).count(),
            3000
        );
    }
}

#[test]
fn endless_junk_is_refused() {
    let wide = format!("#{}\n", "-".repeat(9999));
    for (start, repeated, cause) in [
        ("", "1", "the line is longer than the limit"),
        ("", "\n", "no puzzle within the limit"),
        ("", ",,,,\n", "no puzzle within the limit"),
        ("", &wide, "no puzzle within the limit"),
        ("<opensudoku><!--", "text\n", "no puzzle within the limit"),
        ("id,puzzle\n", "1,2\n", "bad records in a row"),
    ] {
        let last = endless(start, repeated).and_then(|reader| reader.last().unwrap()).unwrap_err();
        assert!(last.is_fatal() && last.problem().contains(cause), "{last}");
    }
}

#[test]
fn a_line_may_reach_the_limit() {
    let line = A.to_owned() + &" ".repeat((1 << 20) - A.len());
    expect(format!("{line}\n{line} \n{B}\n"), &[A, "!f:2: the line is longer"]);
}
