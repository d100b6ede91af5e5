"""Pencil marks, as boolean arrays and as text."""

from pathlib import Path

import numpy as np
import pytest
from examples import PUZZLE, SOLUTION

import sudoku_solvers as sudoku

FILE = Path(__file__).parents[2] / "tests" / "marks.txt"
LINE = FILE.read_text().strip()


def test_a_file_of_marks_is_read_only_when_asked_for() -> None:
    marks = sudoku.read(FILE, marks=True)
    assert marks.shape == (1, 9, 9, 9) and marks.dtype.kind == "b"
    assert marks.ravel().tolist() == [place != "." for place in LINE]
    with pytest.raises(ValueError, match="pencil marks"):
        sudoku.read(FILE)


def test_a_solution_is_one_candidate_in_each_cell() -> None:
    marks = sudoku.read(FILE, marks=True)
    solved = sudoku.solve(marks)
    assert solved.shape == marks.shape
    assert (solved.sum(axis=-1) == 1).all()
    assert (solved <= marks).all()
    assert "".join(map(str, solved.argmax(axis=-1).ravel() + 1)) == sudoku.solve(LINE)
    assert (sudoku.solve(marks[0], solver="dlx") == solved[0]).all()


def test_marks_change_verdicts_and_counts() -> None:
    marks = np.ones((4, 4, 4, 4), dtype=bool)
    marks[1, 0, 0, 0] = False
    marks[2, 0, :, 0] = False
    marks[3, 0, :2, 1:] = False
    assert sudoku.check(marks).tolist() == ["multiple", "multiple", "unsolvable", "invalid"]
    assert sudoku.count(marks[:3]).tolist() == [288, 216, 0]
    with pytest.warns(RuntimeWarning, match="1 of the puzzles are unsolvable"):
        assert not sudoku.solve(marks[:3])[2].any()
    assert sudoku.solve(marks[2]) is None


def test_text_may_mix_marks_with_ordinary_puzzles() -> None:
    assert sudoku.check([PUZZLE, LINE]) == ["unique", "unique"]
    assert sudoku.solve([PUZZLE, LINE])[0] == SOLUTION
    assert sudoku.count(LINE) == 1


def test_trace_uses_pencil_marks() -> None:
    marks = "...4" + "1.3." + "1234" * 14
    solution = sudoku.trace(marks, "dlx", box=(2, 2)).solution
    assert solution[:2] in ("41", "43")


def test_what_cannot_take_marks_says_so() -> None:
    for marks in (LINE, sudoku.read(FILE, marks=True)[0]):
        with pytest.raises(ValueError, match="does not take pencil marks"):
            sudoku.canonical(marks)
        with pytest.raises(ValueError, match="does not take pencil marks"):
            sudoku.generate(start=marks, method="search")
    with pytest.raises(ValueError, match="have the shape"):
        sudoku.check(np.ones((2, 9, 9), dtype=bool))
    with pytest.raises(ValueError, match="must be booleans"):
        sudoku.check(np.ones((2, 9, 9, 9), dtype=int))


def test_copies_and_grades_keep_to_the_marks() -> None:
    marks = sudoku.read(FILE, marks=True)
    copies, solutions = sudoku.shuffle(marks, sudoku.solve(marks), copies=2, seed=1)
    assert copies.shape == (2, 9, 9, 9) and copies.sum() == 2 * marks.sum()
    assert (sudoku.solve(list(copies)) == solutions).all()
    assert sudoku.grade(copies, solutions).puzzles == 1
    other = sudoku.solve("." * 81)
    assert sudoku.grade(LINE, other).causes.startswith("eliminated candidate")
    lines = sudoku.shuffle(LINE, copies=2, seed=1)
    assert [place != "." for place in "".join(lines)] == copies.ravel().tolist()
    with pytest.raises(ValueError, match="is not a candidate"):
        sudoku.shuffle(LINE, other)
    assert sudoku.read_table(FILE)["puzzle"] == [LINE]
