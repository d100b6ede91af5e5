//! The input's fields in the output of `canon` and `shuffle`, and `grade --by`.

use serde_json::{Value, json};

use crate::harness::{corpus, piped};

#[test]
fn canon_carries_fields_after_its_columns_and_renames_collisions() {
    let (puzzle, solution) = corpus(1)[0];
    let table =
        format!("id,puzzle,solution,status,=tag,score\n@k,{puzzle},{solution},done,=1+1,-2.5\n");
    let canonical = piped("canon", puzzle).out;
    let (own, other) =
        (format!("{puzzle},done,{}", canonical.trim()), format!("{solution},'=1+1,-2.5"));
    let output = piped("canon --unique --format csv --ids", &table).exits(0);
    assert_eq!(
        output.out,
        format!("id,puzzle,status,canonical,solution,'=tag,score\n'@k,{own},{other}\n")
    );
    assert_eq!(piped("canon --format csv --ids", &output.out).exits(0).out, output.out);
    let output = piped("canon --format csv", &table).exits(0);
    assert_eq!(
        output.out,
        format!("puzzle,status,canonical,id,solution,'=tag,score\n{own},'@k,{other}\n")
    );

    let table = format!("grid,puzzle,source_puzzle\n{puzzle},first,second\n");
    let output = piped("canon --format csv --puzzle-column grid", table).exits(0);
    assert_eq!(output.lines()[0], "puzzle,status,canonical,source_source_puzzle,source_puzzle");
    assert!(output.lines()[1].ends_with(",first,second"));
}

#[test]
fn json_values_keep_their_types() {
    let members = r#""hash":98765432109876543210,"code":"7","tags":["a",1],"ok":true,"note":null"#;
    let line = format!(r#"{{"puzzle":"{}",{members}}}"#, corpus(1)[0].0);
    for command in ["canon", "shuffle --seed 1"] {
        let output = piped(&format!("{command} --format json"), &line).exits(0);
        assert!(output.out.ends_with(&format!(",{members}}}\n")), "{}", output.out);
    }
}

#[test]
fn the_csv_header_is_the_union_of_the_first_records_and_a_later_field_is_an_error() {
    let puzzle = corpus(1)[0].0;
    let format_line = |key: &str| format!("{}\n", json!({ "puzzle": puzzle, key: 1 }));
    let input = format_line("early").repeat(999) + &format_line("last");
    let longer_input = input.clone() + &format_line("late");
    piped("canon --format csv", longer_input).exits(2).tells("the field `late` has no column");
    let output = piped("canon --format csv", input).exits(0);
    assert_eq!(output.lines()[0], "puzzle,status,canonical,early,last");
    assert!(output.lines()[1].ends_with(",1,") && output.lines()[1000].ends_with(",,1"));
}

#[test]
fn shuffle_transforms_grids_and_empties_other_cell_data() {
    let (puzzle, solution) = corpus(1)[0];
    let digits = Vec::from_iter(solution.bytes().map(|byte| byte - b'0'));
    let rows = Vec::from_iter(digits.chunks(9));
    let record = json!({
        "puzzle": puzzle, "answer": solution, "prediction": rows, "hint": "r1c2 is 5", "tier": "easy",
    });
    let output = piped(
        "shuffle --seed 1 --copies 2 --format json --solution-column answer",
        record.to_string(),
    );
    let output = output.exits(0).tells("such as `hint`");
    assert_eq!((output.lines().len(), output.err.lines().count()), (2, 1));
    for line in output.lines() {
        let copy: Value = serde_json::from_str(line).unwrap();
        let rows: Vec<Vec<u8>> = serde_json::from_value(copy["prediction"].clone()).unwrap();
        let prediction = String::from_iter(rows.concat().iter().map(u8::to_string));
        assert_ne!(prediction, solution);
        assert_eq!([&copy["solution"], &copy["answer"]], [&json!(prediction); 2]);
        assert_eq!([&copy["hint"], &copy["tier"]], [&Value::Null, &json!("easy")]);
    }
}

#[test]
fn grade_by_gives_the_shares_of_each_value_in_numeric_order() {
    let (puzzle, solution) = corpus(1)[0];
    let table = format!(
        "level,puzzle,solution\n10,{puzzle},{solution}\n9,{puzzle},{solution}\n10,{puzzle},{puzzle}\n,{puzzle},{solution}\n"
    );
    let output = piped("grade --by level", &table).exits(1);
    let expected = [
        "level 9: puzzles 1 of 1 (100.00%), cells 81 of 81 (100.00%), blanks ",
        "level 10: puzzles 1 of 2 (50.00%), ",
        "level (empty): puzzles 1 of 1",
        "puzzles right: 3 of 4",
    ];
    for (index, prefix) in expected.iter().enumerate() {
        assert!(output.lines()[index + 1].starts_with(prefix), "{}", output.out);
    }
    piped("grade --by level --format csv", &table).exits(1).tells(expected[1]);
    piped("grade --by tier", &table).exits(2).tells("no record has a field `tier`");
}
