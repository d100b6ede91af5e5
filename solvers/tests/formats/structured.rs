//! JSON Lines and OpenSudoku XML.

use super::*;

#[test]
fn json_lines_are_read_by_key() {
    let nested = format!("[[{}]]", rows(&B.replace('.', "0"), ",").join("],["));
    let file = format!(
        r#"{{"id":"a\"\u00e9\ud83d\ude00\n.","puzzle":"{A}","solution":"{SOLVED_A}","ser":6.6}}

{{ "steps": [{{"puzzle": "}}"}}], "ser": null, "puzzle": {nested}, "id": 2 }}"#
    );
    let found = records(file, &annotated());
    let (id, solution) = (Some("a\"é😀\n.".to_owned()), Some(grid(SOLVED_A)));
    assert_eq!(found[0], Record { solution, id, rating: Some(6.6), ..Record::new(1, grid(A)) });
    let id = Some("2".to_owned());
    assert_eq!(found[1], Record { id, ..Record::new(3, grid(B)) });
}

#[test]
fn arrays_of_numbers_are_read_or_refused_for_their_own_fault() {
    let flat = |line: &str| rows(&line.replace('.', "0"), ",").join(",");
    let object = |cells: String| format!("{{\"puzzle\":[{cells}]}}\n");
    let clash = format!("5........5{}", ".".repeat(71));
    let large = format!("{},12", &flat(A)[..159]);
    let file = [flat(A), flat(&clash), large, flat(B)].map(object).concat();
    expect(file, &[A, "f:2: r1c1 and r2c1 both hold 5", "f:3: r9c9 holds", B]);
}

#[test]
fn a_bad_object_is_named_and_the_others_go_on() {
    let file = format!("{{\"puzzle\":\"{A}\n{{\"status\":\"invalid\"}}\n{{\"puzzle\":\"{B}\"}}\n");
    expect(file, &["f:1: the line is not one JSON object", "f:2: the object has no `puzzle`", B]);
    let commented = format!("# export\n{{\"id\":7,\"puzzle\":\"{A}\"}}\n");
    assert_eq!(records(commented, &annotated())[0].id.as_deref(), Some("7"));
    let array = format!("[\n  {{\n    \"puzzle\": \"{A}\"\n  }}\n]\n");
    expect(array, &[A]);
}

#[test]
fn open_sudoku_games_are_read_and_comments_are_not() {
    let (a, b) = (A.replace('.', "0"), B.replace('.', "0"));
    let top = format!(
        "<?xml version=\"1.0\"?>\n<opensudoku>\n<!-- <game data='{b}'/> -->\n<game data='{a}'/>\n"
    );
    let rest =
        format!("<game data='12'/>\n<game/>\n<game note='>' data=\"{b}\"></game></opensudoku>");
    expect(format!("{top}{rest}"), &[A, "f:5: 2 cells", "f:6: the `game` has no `data`", B]);
    expect(&top, &[A, "!f:4: the XML is broken: it is cut short"]);
    expect(format!("{top}</other>"), &[A, "!f:5: the XML is broken"]);
    expect("<opensudoku>".repeat(100), &["!f:1: the XML is broken: it nests over 64 deep"]);
}
