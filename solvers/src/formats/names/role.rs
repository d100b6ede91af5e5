//! The role of a field, as far as its name determines it.

use super::rule_key::RuleKey;
use super::words::{has_any, is_among, split_words};

/// The names of a column of puzzles. Each list is in descending order of priority.
#[rustfmt::skip]
pub const PUZZLE: &[&str] = &[
    "puzzle", "quiz", "quizze", "question", "sudoku", "sudokupuzzle", "puzzlestring", "problem",
    "board", "grid", "given", "mission", "unsolved", "input", "prompt",
];

pub const SOLUTION: &[&str] =
    &["solution", "answer", "solved", "sudokusolution", "solutionstring", "output", "sol", "soln"];

pub const RATING: &[&str] =
    &["difficulty", "rating", "ser", "er", "serating", "sourcerating", "score"];

pub const ID: &[&str] = &["id", "puzzleid", "gameno", "no", "number", "index", "name", "label"];

/// Further words for a field that may hold the puzzle.
const POSSIBLE_PUZZLE: &[&str] =
    &["clue", "initial", "start", "masked", "instruction", "user", "query"];

/// Words for the output of a solver, a student or a model, which may be wrong.
#[rustfmt::skip]
const ATTEMPT: &[&str] = &[
    "prediction", "pred", "reply", "replie", "response", "resp", "completion", "generation",
    "submission", "assistant",
];

/// Names of an attempt that mean something else as a part of a longer name.
const EXACT_ATTEMPT: &[&str] = &["ai", "bot", "gpt", "chatgpt", "actual", "got", "generatedtext"];

/// Words that make an answer an attempt, as in `model_answer`.
const ATTEMPT_QUALIFIERS: &[&str] =
    &["model", "predicted", "student", "guess", "attempt", "gpt", "llm", "ai", "bot"];

/// Words that make an answer the reference, as in `expected_answer`.
const REFERENCE: &[&str] = &["expected", "gold", "ideal", "target", "reference", "truth"];

/// Words that end a name without changing its role, as in `solution_grid`.
#[rustfmt::skip]
const SUFFIXES: &[&str] = &[
    "grid", "board", "string", "str", "text", "content", "value", "message", "body", "choice",
    "part", "cell", "array", "flat", "raw", "final",
];

/// Words for worked examples and for the steps to a solution.
const EXAMPLES: &[&str] =
    &["example", "shot", "fewshot", "demonstration", "step", "trace", "history"];

/// Further words for a field that describes the solving, and so may refer to cells.
#[rustfmt::skip]
const COMMENTARY: &[&str] = &[
    "hint", "cause", "explanation", "reasoning", "thought", "thinking", "rationale", "move",
    "action", "technique", "error", "feedback", "canonical", "minlex", "empty", "blank", "missing",
];

/// Words that end the name of a field that is known not to hold an attempt.
#[rustfmt::skip]
const METADATA: &[&str] = &[
    "id", "name", "title", "author", "setter", "source", "origin", "url", "license", "licence",
    "date", "time", "timestamp", "n", "note", "comment", "description", "level", "tier", "split",
    "set", "dataset", "group", "size", "seed", "symmetry", "statu", "count", "guesse", "node",
    "cost", "copy", "canonical", "hash", "version", "language", "technique", "mask", "unique",
    "style", "ability", "task", "domain",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    /// A solution or an attempt, whatever the field holds: `answer`, `model_reply`.
    Answer,
    /// The same only if the field holds a grid: `target`, `model`, `solution_steps`.
    PossibleAnswer,
    Rule(RuleKey),
    Other,
}

impl Role {
    pub fn from_name(name: &str) -> Role {
        let words = split_words(name);
        let head = words.iter().rfind(|word| !SUFFIXES.contains(&word.as_str()));
        let is_head_in = |list: &[&str]| head.is_some_and(|head| list.contains(&head.as_str()));
        if let Some(key) = RuleKey::from_name(name) {
            Role::Rule(key)
        } else if is_head_in(&["prompt", "input", "question"]) {
            Role::Puzzle
        } else if is_head_in(SOLUTION) || is_head_in(ATTEMPT) || is_among(name, EXACT_ATTEMPT) {
            Role::Answer
        } else if has_any(&words, &[SOLUTION, ATTEMPT, ATTEMPT_QUALIFIERS, REFERENCE]) {
            Role::PossibleAnswer
        } else if has_any(&words, &[PUZZLE, POSSIBLE_PUZZLE]) {
            Role::Puzzle
        } else {
            Role::Other
        }
    }

    pub fn is_answer(self) -> bool {
        matches!(self, Role::Answer | Role::PossibleAnswer)
    }
}

/// Whether `name` is that of an attempt, and not of the reference solution.
pub fn is_attempt(name: &str) -> bool {
    let words = split_words(name);
    (has_any(&words, &[ATTEMPT, ATTEMPT_QUALIFIERS]) && !has_any(&words, &[REFERENCE]))
        || is_among(name, EXACT_ATTEMPT)
}

/// Whether `name` is that of worked examples or of the steps to a solution.
pub fn is_example(name: &str) -> bool {
    has_any(&split_words(name), &[EXAMPLES])
}

/// Whether `name` is that of a field that is derived from the puzzle or from an attempt at it.
pub fn is_commentary(name: &str) -> bool {
    has_any(&split_words(name), &[EXAMPLES, COMMENTARY])
        || is_among(name, &["searchspace", "inputid", "givenposition", "clueposition"])
}

/// Whether `name` is that of a field that never holds an attempt.
pub fn is_known_metadata(name: &str) -> bool {
    let words = split_words(name);
    is_usual(name)
        || has_any(&words[words.len().saturating_sub(1)..], &[METADATA, RATING, REFERENCE])
        || has_any(&words, &[EXAMPLES, REFERENCE])
}

/// Whether `name` is one that tables of puzzles commonly have.
pub fn is_usual(name: &str) -> bool {
    [PUZZLE, SOLUTION, RATING, ID, &["clue"]].iter().any(|list| is_among(name, list))
}

/// Whether `line` has a word for a solution outside its comment.
pub fn mentions_solution(line: &str) -> bool {
    let words = split_words(line.split('#').next().unwrap_or(line));
    line.starts_with("A:") || has_any(&words, &[SOLUTION, ATTEMPT, REFERENCE])
}
