//! The SVG drawings, read with an XML parser.

use std::collections::HashSet;

use quick_xml::events::Event;
use sudoku_solvers::draw::{combine_drawings, draw_puzzle};
use sudoku_solvers::{Cell, Digit, Feature, Grid, Puzzle, Shape};

/// One instance of each constraint.
const CONSTRAINTS: &str = "Diagonal~1 NoBoxes Windoku DisjointSets AllDifferent~R1C1~R5C5 \
    Jigsaw~000000000111111111222222222333333333444444444555555555666666666777777777888888888 \
    Cage~7~R1C1~R1C2 Renban~R1C1~R1C2 AntiKnight AntiKing AntiConsecutive WhiteDot~R1C1~R1C2 \
    BlackDot~R1C1~R1C2 StrictKropki X~R1C1~R1C2 V~R1C1~R1C2 StrictXV GreaterThan~R1C1~R1C2 \
    Thermo~R1C1~R1C2 Whisper~5~R1C1~R1C2 Palindrome~R1C1 Pair~gACIgACI~R1C1~R1C2 \
    Sum~3_=_2_-1~R1C1~R1C2 EqualSum~R1C1~-~R2C2 Arrow~R1C1~R1C1 LittleKiller~9~R1C3 \
    RegionSumLine~R1C3~R1C4 Quad~R1C1~1~2~3 Sandwich~5~R1 Between~R1C1~R1C2~R1C3";

fn draw_text(text: &str) -> String {
    draw_puzzle(&text.parse().unwrap(), None, |digit| digit)
}

/// Returns the content of each `text` element. Asserts that `document` is well-formed, has one root
/// and has only elements and attributes that are safe to inline.
fn parse_texts(document: &str) -> Vec<String> {
    assert!(!["NaN", "inf", "\n"].iter().any(|it| document.contains(it)), "{document}");
    let mut reader = quick_xml::Reader::from_str(document);
    let (mut texts, mut depth, mut root_count) = (Vec::new(), 0, 0);
    loop {
        let event = reader.read_event().unwrap();
        let is_start = matches!(event, Event::Start(_));
        match event {
            Event::Start(element) | Event::Empty(element) => {
                root_count += usize::from(depth == 0);
                let name = element.name().into_inner();
                assert!(["svg", "g", "rect", "path", "circle", "text"].contains(&name));
                for attribute in element.attributes() {
                    assert!(
                        !["id", "style", "class"].contains(&attribute.unwrap().key.into_inner())
                    );
                }
                if name == "text" {
                    let text = reader.read_text(element.name()).unwrap();
                    texts.push(quick_xml::escape::unescape(&text).unwrap().into_owned());
                } else {
                    depth += usize::from(is_start);
                }
            }
            Event::End(_) => depth -= 1,
            Event::Eof => break,
            other => panic!("unexpected {other:?}"),
        }
    }
    assert_eq!((depth, root_count), (0, 1));
    texts
}

#[test]
fn every_constraint_has_a_distinct_drawing() {
    let empty = Puzzle::from(Grid::empty(Shape::CLASSIC));
    let mut drawings = HashSet::from([draw_puzzle(&empty, None, |digit| digit)]);
    let mut features = vec![Feature::PencilMarks];
    for text in CONSTRAINTS.split(' ').map(|text| format!(".{text}")) {
        let drawing = draw_text(&text);
        parse_texts(&drawing);
        assert!(drawings.insert(drawing), "{text}");
        features.extend(text.parse::<Puzzle>().unwrap().features());
    }
    assert!(Feature::ALL.iter().all(|feature| features.contains(feature)));
    parse_texts(&draw_text(&format!(".{}", CONSTRAINTS.replace(' ', "."))));
}

#[test]
fn ambiguous_cages_and_sums_are_tagged_and_listed() {
    let text = ".Cage~3~R1C1~R1C2.Cage~9~R1C2~R1C3.Cage~8~R5C5~R7C7.Sum~3_=_2_-1~R9C1~R9C2";
    let legend = [
        "a: all different, with the sum 9",
        "b: all different, with the sum 8",
        "c: 2×r9c1 − r9c2 = 3",
    ];
    let texts = parse_texts(&draw_text(text));
    assert_eq!(texts[..7], ["3", "a", "a", "b", "b", "c", "c"]);
    assert_eq!(texts[7..], legend);
}

#[test]
fn solved_digits_differ_from_givens_and_replace_pencil_marks() {
    let mut puzzle: Puzzle = "1.....2..3.....4".parse().unwrap();
    let solution = puzzle.givens().solve().unwrap();
    assert_eq!(parse_texts(&draw_puzzle(&puzzle, None, |digit| digit)).concat(), "1234");
    puzzle.eliminate(Cell::new(1), Digit::new(3).unwrap());
    assert!(
        parse_texts(&draw_puzzle(&puzzle, None, |digit| digit)).concat().starts_with("11241234")
    );
    let solved = draw_puzzle(&puzzle, Some(&solution), |digit| digit);
    assert_eq!(parse_texts(&solved).concat(), solution.to_string());
    assert_eq!(solved.matches("#1d5fd1").count(), 12);
}

#[test]
fn every_size_is_drawn_and_a_solution_of_another_size_is_ignored() {
    let other = Grid::empty(Shape::with_side(4).unwrap());
    for shape in
        (4..=25).filter_map(|side| Shape::for_variant(side).or(Shape::with_side(side).ok()))
    {
        let mut grid = Grid::empty(shape);
        grid.set(Cell::new(0), Digit::from_index(shape.side() - 1));
        let drawing = draw_puzzle(&grid.into(), Some(&other), |digit| digit);
        assert_eq!(parse_texts(&drawing), [shape.side().to_string()]);
    }
}

#[test]
fn symbols_and_labels_are_escaped() {
    let text = ".~R1C1_1.Quad~R2C2~1.Pair~B~_%3Cb%3E%00%zz%C3%A9~R5C5~R5C6";
    let texts = parse_texts(&draw_puzzle(&text.parse().unwrap(), None, |_| "<&>\n"));
    assert_eq!(texts.iter().filter(|text| *text == "<&>\u{FFFD}").count(), 2);
    assert!(texts.last().unwrap().starts_with("a: <b>\u{FFFD}%zzé (<&>"), "{texts:?}");
}

#[test]
fn combined_drawings_are_one_document() {
    let drawing = draw_text("1...............");
    let document = combine_drawings(&[&drawing, "<unsolvable>", &drawing, &drawing]);
    assert_eq!(parse_texts(&document), ["1", "<unsolvable>", "1", "1"]);
    assert!(document.contains(r#"viewBox="0 0 928 464""#));
    assert!(parse_texts(&combine_drawings(&[""; 0])).is_empty());
}
