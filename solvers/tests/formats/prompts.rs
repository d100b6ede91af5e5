//! Grids among words: the puzzle in a prompt, and the last grid in a reply.

use serde_json::json;
use sudoku_solvers::formats::{Symbols, read_answer};

use super::*;

const SMALL: &str = "1.....2..3.....4";
const SOLVED_SMALL: &str = "1243342143122134";

/// Ways to write the grid `line` in a text.
fn spellings(line: &str) -> Vec<String> {
    let zeros = line.replace('.', "0");
    let framed = |row: &String| format!("| {row} |");
    let numbered = |(row, number): (&String, u32)| format!("Row {number}: {row}");
    let table = Vec::from_iter(rows(line, " | ").iter().map(framed));
    let rule = format!("{}|", "|---".repeat(table.len()));
    vec![
        line.to_owned(),
        zeros.clone(),
        rows(line, "").join("\n"),
        rows(&line.replace('.', "_"), " ").join("\n"),
        rows(&zeros, ",").join("\n"),
        rows(line, ",").join("\n"),
        rows(&zeros, " ").join(" "),
        format!("[[{}]]", rows(&zeros, ", ").join("], [")),
        format!("[\n  [{}]\n]", rows(&line.replace('.', "*"), ", ").join("],\n  [")),
        Symbols::default().grid(&grid(line)),
        format!("{:#}", json!(Vec::from_iter(grid(line).values().chunks(line.len().isqrt())))),
        format!("{}\n{rule}\n{}", table[0], table[1..].join("\n")),
        Vec::from_iter(rows(line, " ").iter().zip(1..).map(numbered)).join("\n"),
    ]
}

fn as_csv(header: &str, fields: &[&str]) -> String {
    let row =
        Vec::from_iter(fields.iter().map(|text| format!("\"{}\"", text.replace('"', "\"\""))));
    format!("{header}\n{0}\n{0}\n", row.join(","))
}

#[test]
fn the_puzzle_in_a_prompt_is_found() {
    for (line, solved) in [(A, SOLVED_A), (SMALL, SOLVED_SMALL)] {
        for puzzle in spellings(line) {
            for prompt in [
                format!("Complete this board: {puzzle}"),
                format!("Solve the 9x9 Sudoku below (0 is a blank).\n\n{puzzle}\n\nUse 1-9."),
                format!(
                    "Rules:\n1. Each row has 1, 2, 3, 4, 5, 6, 7, 8, 9.\n2. No diagonal rule.\n```\n{puzzle}\n```"
                ),
                format!("请解这个数独：{puzzle}。谢谢"),
                format!("<puzzle>{puzzle}</puzzle>\nPut it in <answer> tags."),
                format!("Here is one:\n{puzzle}\nGive 81 digits in a line, such as 123456789."),
            ] {
                let object = json!({"id": 1, "prompt": prompt, "answer": solved});
                for file in [
                    format!("{object}\n{object}\n"),
                    format!("{:#}", json!([object, object])),
                    as_csv("id,prompt,answer", &["1", &prompt, solved]),
                    as_csv("input,output", &[&prompt, &rows(solved, ",").join("\n")]),
                    as_csv("task,gold", &[&prompt, solved]),
                ] {
                    expect(file, &[line, line]);
                }
            }
        }
    }
}

#[test]
fn a_full_stop_after_a_grid_is_no_blank() {
    let zeros = A.replace('.', "0");
    for puzzle in [
        A.to_owned(),
        rows(&zeros, " ").join(" "),
        format!("[[{}]]", rows(&zeros, ",").join("],[")),
    ] {
        expect(json!({"question": format!("Solve {puzzle}. Thanks.")}).to_string(), &[A]);
    }
}

#[test]
fn an_example_in_a_prompt_is_not_its_puzzle() {
    let asked = |prompt: String| json!({"prompt": prompt, "answer": SOLVED_A}).to_string();
    expect(asked(format!("Example: {B}\nIts answer: {SOLVED_B}\nNow solve: {A}")), &[A]);
    expect(asked(format!("Solve: {A}\nAnswer like this: {SOLVED_B}")), &[A]);
    expect(asked(format!("Solve: {A}\nFill in: {}", "_".repeat(81))), &[A]);
    expect(asked(format!("Solve {A} and then {B}")), &["f:1: the text holds 2 puzzles"]);
}

#[test]
fn an_answer_does_not_stand_in_for_a_prompt_that_cannot_be_read() {
    let cut = json!({"prompt": format!("Solve: {}", &A[2..]), "answer": SOLVED_A});
    expect(cut.to_string(), &["f:1: 79 cells"]);
    let clues = "The cell in row one, column two is 3, and that in row two, column one is 7.";
    expect(json!({"prompt": clues, "answer": SOLVED_A}).to_string(), &["f:1: there is no grid in"]);
    expect(as_csv("story,target", &[clues, SOLVED_A]), &["!f:1: none of `story`, `target` seems"]);
    expect(json!({"story": clues, "target": SOLVED_A}).to_string(), &["!f:1: none of `story`"]);
}

#[test]
fn the_last_grid_in_a_reply_is_the_answer() {
    for (line, solved) in [(A, SOLVED_A), (SMALL, SOLVED_SMALL)] {
        let (shape, draft) = (grid(line).shape(), solved.replace('1', "2"));
        for answer in spellings(solved) {
            for reply in [
                answer.clone(),
                format!("<think>Given {line}, try {draft}. No.</think>\n<answer>{answer}</answer>"),
                format!(
                    "The puzzle:\n{}\nThe solution is:\n```text\n{answer}\n```\nDone!",
                    rows(line, " ").join("\n")
                ),
                format!("The final answer is $\\boxed{{{answer}}}$."),
                format!("{{\"solution\": \"{answer}\"}}"),
                format!("Step 1 of 2.\n#### {answer}"),
                format!(
                    "Solved:\n{answer}\n\nTo check, the first row is {}.",
                    rows(solved, " ")[0]
                ),
            ] {
                assert_eq!(read_answer(&reply, shape), Ok(Some(grid(solved))), "{reply}");
            }
        }
        for reply in [
            format!("It is **{solved}**."),
            format!("**It is {solved}**"),
            format!("It is {solved}."),
            format!("`{solved}`"),
        ] {
            assert_eq!(read_answer(&reply, shape), Ok(Some(grid(solved))), "{reply}");
        }
        assert_eq!(read_answer(&format!("So: {draft}"), shape), Ok(Some(grid(&draft))));
    }
}

#[test]
fn a_reply_that_is_cut_short_or_has_no_grid_is_unreadable() {
    let short = rows(SOLVED_A, " ")[..7].join("\n");
    for (reply, cause) in [
        (format!("First {SOLVED_A}, or rather {}", &SOLVED_A[..70]), "70 cells"),
        (format!("Given {A}, I get\n{short}"), "cut short"),
        ("I cannot solve this.".to_owned(), "there is no grid in `I cannot"),
    ] {
        let error = read_answer(&reply, grid(A).shape()).unwrap_err();
        assert!(error.problem().contains(cause), "{error}");
    }
    assert_eq!(read_answer(" ", grid(A).shape()), Ok(None));
}

#[test]
fn a_quoted_reply_of_many_lines_is_one_field() {
    let musing =
        format!("Hmm, \"this\" one, {A}, is hard.\n1 2 3 4 5 6 7 8 9\n\n# note\n").repeat(200);
    let reply = format!("{musing}So:\n{}", rows(SOLVED_A, " ").join("\n"));
    for file in [as_csv("id,puzzle,reply", &["1", A, &reply]), as_csv("reply,puzzle", &[&reply, A])]
    {
        expect(&file, &[A, A]);
        let answers = records(&file, &marking()).into_iter().map(|record| record.solution);
        assert_eq!(Vec::from_iter(answers), [Some(grid(SOLVED_A)), Some(grid(SOLVED_A))]);
    }
}

#[test]
fn chats_give_their_puzzle_and_their_reply() {
    let (ask, reply) = (format!("Solve: {A}"), format!("Sure: {SOLVED_A}"));
    let say = |role: &str, content: &str| json!({"role": role, "content": content});
    let turns = [say("system", "Be brief."), say("user", &ask), say("assistant", &reply)];
    let example = [say("user", &format!("Solve: {B}")), say("assistant", SOLVED_B)];
    for value in [
        json!({"messages": turns}),
        json!(turns),
        json!({"messages": ([&example[..], &turns[..]].concat())}),
        json!({"messages": ([&turns[..], &[say("user", "Are you sure?")]].concat())}),
        json!({"conversations": [{"from": "human", "value": ask}, {"from": "gpt", "value": reply}]}),
        json!({"contents": [{"role": "user", "parts": [{"text": ask}]}, {"role": "model", "parts": [{"text": reply}]}]}),
        json!({"input": [{"role": "user", "content": [{"type": "text", "text": ask}]}], "ideal": SOLVED_A}),
        json!({"instruction": ask, "input": "", "output": reply}),
        json!({"instruction": "Solve it.", "input": A, "output": reply}),
        json!({"request": {"messages": turns[..2]}, "response": {"id": "x", "choices": [{"message": turns[2]}]}}),
        json!({"doc": {"question": A}, "arguments": {"arg_0": ask}, "resps": [[reply]]}),
        json!({"prompt": turns[..2], "reward_model": {"style": "rule", "ground_truth": SOLVED_A}}),
        json!({"examples": [{"question": B, "answer": SOLVED_B}], "question": A, "answer": reply}),
    ] {
        for file in
            [format!("{value}\n{value}\n"), format!("{:#}", json!({"rows": [value, value]}))]
        {
            expect(&file, &[A, A]);
            let answers = records(&file, &marking()).into_iter().map(|record| record.solution);
            assert_eq!(Vec::from_iter(answers), vec![Some(grid(SOLVED_A)); 2], "{file}");
        }
    }
}

#[test]
fn a_table_of_prompts_needs_no_header() {
    let prompt = format!("Solve:\n{}", rows(A, " ").join("\n"));
    expect(as_csv("", &[&prompt, SOLVED_A]).trim_start(), &[A, A]);
}

#[test]
fn a_file_that_is_cut_inside_a_reply_has_one_bad_record() {
    let file =
        format!("puzzle,reply\n{A},{SOLVED_A}\n{B},\"Let me see.\n{}", "Hmm, well.\n".repeat(150));
    expect(file, &[A, "f:3: a quote is never closed"]);
}

#[test]
fn an_answer_keeps_its_name_in_any_shape() {
    let replies = [
        json!({"choices": [{"text": SOLVED_A}]}),
        json!({"error": "busy"}),
        json!(null),
        json!([[1, 2], [3]]),
        json!([SOLVED_A]),
    ];
    let file: String = replies
        .iter()
        .map(|reply| format!("{}\n", json!({"puzzle": A, "response": reply})))
        .collect();
    for options in
        [marking(), ReadOptions { solution_column: Some("response".into()), ..marking() }]
    {
        let answered = records(&file, &options).into_iter().map(|record| record.solution.is_some());
        assert_eq!(Vec::from_iter(answered), [true, false, false, false, true]);
    }
}

#[test]
fn clues_in_a_form_that_cannot_be_read_do_not_make_the_solution_a_puzzle() {
    for value in [
        json!({"givens": [[0, 1, 3], [0, 4, 9]], "solution": SOLVED_A}),
        json!({"clues": {"r1c2": 3, "r1c5": 9}, "solution": SOLVED_A}),
        json!({"board": vec![vec![json!({"digit": 1}); 9]; 9], "solution": SOLVED_A}),
    ] {
        assert!(read(value.to_string(), &annotated()).iter().all(Result::is_err), "{value}");
    }
}

#[test]
fn a_wrong_reply_does_not_spoil_the_puzzle_of_its_chat() {
    let wrong = SOLVED_A.replacen('1', "2", 2);
    expect(json!({"text": format!("Q: {A}\nA: {wrong}")}).to_string(), &[A]);
    let [puzzle, reply] = [A, &wrong].map(|line| rows(line, " ").join("\n"));
    for file in [
        format!("Human: Please solve\n{puzzle}\n\nAI: Sure, here it is\n{reply}\n"),
        json!([{"type": "human", "content": puzzle}, {"type": "ai", "content": reply}]).to_string(),
        json!([{"author": "user", "text": puzzle}, {"author": "bot", "text": reply}]).to_string(),
    ] {
        expect(&file, &[A]);
        assert_eq!(records(&file, &marking())[0].solution, Some(grid(&wrong)), "{file}");
    }
    expect(json!([{"from": "me", "value": A}, {"from": "you", "value": B}]).to_string(), &[A, B]);
    expect(
        json!({"text": format!("Solve {}", A.replacen('.', "3", 1))}).to_string(),
        &["f:1: r1c1 and r1c2"],
    );
}
