"""Every answer is marked, however bad the others are."""

from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pytest
from examples import PUZZLE, SOLUTION, cells, rows

import sudoku_solvers as ss


def test_grade() -> None:
    marks = ss.grade(["1.....2..3.....4"] * 2, ["1243342143122134", "2143341243211234"])
    assert (marks.puzzles, marks.cells, marks.blanks) == (0.5, 0.75, 0.75)
    assert (marks.right, marks.causes) == ([True, False], ["", "changed given: r1c1"])


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pl.Series])
def test_the_last_grid_of_a_reply_is_marked(form: Any, corpus: list[dict[str, str]]) -> None:
    puzzle, solution = corpus[0]["puzzle"], corpus[0]["solution"]
    drawn = "\n".join(" ".join(solution[at : at + 9]) for at in range(0, 81, 9))
    replies = [
        f"The solution is {solution}.",
        f"<think>We start from {puzzle}</think><answer>{solution}</answer>",
        f"Here it is:\n```\n{drawn}\n```\nAll 9 rows are complete.",
        f"It could be {solution}. No, my final answer is {corpus[1]['solution']}",
    ]
    assert list(ss.grade(form([puzzle] * 4), form(replies)).right) == [True, True, True, False]


def assert_just_the_second_is_right(marks: ss.Grade) -> None:
    assert (marks.puzzles, marks.cells, marks.blanks) == (0.5, 0.5, 0.5)
    assert list(marks.right) == [False, True]
    assert [bool(cause) for cause in marks.causes] == [True, False]


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pl.Series])
@pytest.mark.parametrize(
    "reply", [None, "", "I cannot solve this.", SOLUTION[:-1], SOLUTION + "1", "9" * 16, "1" * 81]
)
def test_an_unreadable_reply_is_wrong_in_every_share(form: Any, reply: str | None) -> None:
    assert_just_the_second_is_right(ss.grade(form([PUZZLE] * 2), form([reply, SOLUTION])))
    assert ss.grade(PUZZLE, reply).cells == 0


@pytest.mark.parametrize(
    "answer",
    [42, 2.5, np.nan, {}, [], [[1, 2], [3]], [1.5] * 16, [-1] * 16, [5] * 16, b"\xff", "\ud800"],
)
def test_so_is_an_answer_of_any_other_kind(answer: Any) -> None:
    for right in (SOLUTION, cells(SOLUTION), rows(SOLUTION), int(SOLUTION)):
        assert_just_the_second_is_right(ss.grade([PUZZLE] * 2, [answer, right]))


@pytest.mark.parametrize(("value", "dtype"), [(5, "u1"), (255, "u1"), (-100, "i8"), (257, "i8")])
def test_so_is_a_row_with_a_number_that_is_no_digit(value: int, dtype: str) -> None:
    answers = np.array([[value, *cells(SOLUTION)[1:]], cells(SOLUTION)], dtype)
    marks = ss.grade([PUZZLE] * 2, answers)
    assert_just_the_second_is_right(marks)
    assert str(value) in marks.causes[0] and "row" not in marks.causes[0]


def test_so_is_one_answer_with_a_row_too_few() -> None:
    assert ss.grade(PUZZLE, rows(SOLUTION)[:3]).cells == 0


def test_the_puzzles_say_how_many_answers_an_array_holds() -> None:
    answers = np.array([cells(SOLUTION)] * 15 + [[9] * 16])
    assert ss.grade([PUZZLE] * 16, answers).right == [True] * 15 + [False]
    assert ss.grade("." * 256, np.zeros((16, 16), int)).causes.startswith("blanks left: 256")


@pytest.mark.parametrize("form", [np.array, list])
def test_answers_that_all_have_the_wrong_type_are_refused(form: Any) -> None:
    with pytest.raises(ValueError, match="must be integers, not float64"):
        ss.grade([PUZZLE] * 2, form(np.array([cells(SOLUTION)] * 2, float)))
    with pytest.raises(ValueError, match="2 puzzles but 1 answers"):
        ss.grade([PUZZLE] * 2, form([SOLUTION]))
