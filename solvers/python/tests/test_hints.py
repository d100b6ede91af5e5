"""Ratings and hints from a position, with or without pencil marks."""

from typing import Any

import numpy as np
import pytest
from examples import cells

import sudoku_solvers as ss

PUZZLE = ".2.............65...6..4..9....91.7596.7.52.4...2...6..47.2......3.16...15......."


def marks_of(puzzle: str) -> Any:
    digits = np.reshape(cells(puzzle), (9, 9, 1))
    return (digits == 0) | (digits == np.arange(1, 10))


def line_of(marks: Any) -> str:
    return "".join(str(at % 9 + 1) if mark else "." for at, mark in enumerate(marks.flat))


def test_a_rating_starts_from_the_marks_in_every_form() -> None:
    plain, marks = marks_of(PUZZLE), marks_of(PUZZLE)
    for step in ss.explain(PUZZLE):
        for cell, digit in step.removed:
            marks[cell // 9, cell % 9, digit - 1] = False
    easier = ss.rate(marks)
    assert easier <= 2.5
    assert ss.rate(line_of(marks)) == easier
    assert ss.rate(np.stack([plain, marks])).tolist() == [7.1, easier]
    assert ss.rate([PUZZLE, line_of(marks)]) == [7.1, easier]
    assert max(step.ser for step in ss.explain(marks)) == easier


def test_following_the_hints_takes_the_steps_of_the_explanation() -> None:
    marks = marks_of(PUZZLE)
    for step in ss.explain(PUZZLE)[:12]:
        hint = ss.hint(marks, givens=PUZZLE)
        assert (hint.status, hint.step, str(hint)) == ("step", step, str(step))
        for cell, digit in step.removed:
            marks[cell // 9, cell % 9, digit - 1] = False
        if step.placed:
            cell, digit = step.placed
            marks[cell // 9, cell % 9] = np.arange(1, 10) == digit


def test_a_mistake_is_named() -> None:
    solution, marks = ss.solve(PUZZLE), marks_of(PUZZLE)
    assert solution is not None
    marks[0, 2, int(solution[2]) - 1] = False
    played = ["2" + "." * 80, line_of(marks), solution]
    entry, elimination, solved = ss.hint(played, givens=PUZZLE)
    assert (entry.status, entry.entries, entry.step) == ("wrong", [(0, 2)], None)
    assert (elimination.entries, elimination.eliminations) == ([], [(2, int(solution[2]))])
    assert solved.status == "solved"
    suspected = ss.hint("2" + PUZZLE[1:])
    assert suspected.status == "unsolvable" and (0, 2) in suspected.entries


def test_what_has_no_hint() -> None:
    assert ss.hint("." * 81) is None
    with pytest.raises(ValueError, match="3 positions but 2 puzzles"):
        ss.hint([PUZZLE] * 3, givens=[PUZZLE] * 2)
    with pytest.raises(ValueError, match="9×9 puzzles only"):
        ss.hint("1.....2..3.....4")


def test_a_position_without_marks_continues_to_the_next_digit() -> None:
    grid, step_counts = list(PUZZLE), []
    while (hint := ss.hint("".join(grid))).status == "step":
        assert [bool(step.placed) for step in hint.steps[:-1]] == [False] * (len(hint.steps) - 1)
        assert str(hint).splitlines() == [str(step) for step in hint.steps]
        cell, digit = hint.step.placed
        grid[cell] = str(digit)
        step_counts.append(len(hint.steps))
    assert "".join(grid) == ss.solve(PUZZLE) and max(step_counts) > 1


def test_until_digit_continues_from_pencil_marks() -> None:
    step = next(step for step in ss.explain(PUZZLE) if not step.placed)
    marks = marks_of(step.grid)
    for cell, candidates in enumerate(step.candidates):
        if candidates:
            marks[cell // 9, cell % 9] = [digit in candidates for digit in "123456789"]
    assert ss.hint(marks).steps == [step]
    assert ss.hint(marks, until_digit=True).step.placed


def test_the_entries_of_a_saved_game_are_not_givens() -> None:
    hodoku = f":0000:x:+2{PUZZLE[1:]}:::"
    plain, saved = ss.hint([PUZZLE, hodoku])
    assert (plain.status, saved.status, saved.entries) == ("step", "wrong", [(0, 2)])
