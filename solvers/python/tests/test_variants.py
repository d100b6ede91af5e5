"""Variant puzzles: each function honours their constraints, or names one in its error."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from examples import PUZZLE, SOLUTION

import sudoku_solvers as ss

GIVENS = "1.....2..3......"
KILLER, KILLER_SOLUTION = ".Shape~4x4.~R1C1_1~R2C3_2~R3C2_3.Cage~5~R4C3~R4C4", "1243342123144132"
IMPOSSIBLE_SUM = ".Shape~4x4.Cage~9~R1C1~R1C2"
CAGE_9X9 = ".Cage~3~R1C1~R1C2"
BOX_REPEAT = ".Shape~4x4.~R1C1_1~R2C2_1.NoBoxes"


def list_svg_texts(board: ss.Board) -> list[str]:
    return list(ElementTree.fromstring(board._repr_svg_()).itertext())


def test_solve_check_and_count_honour_constraints() -> None:
    assert (ss.check(GIVENS), ss.check(KILLER)) == ("multiple", "unique")
    assert ss.solve(KILLER) == ss.solve(KILLER, solver="mrv") == KILLER_SOLUTION
    puzzles = [KILLER, PUZZLE, IMPOSSIBLE_SUM]
    assert ss.solve(puzzles) == [KILLER_SOLUTION, SOLUTION, None]
    assert ss.check(pd.Series(puzzles)).tolist() == ["unique", "unique", "unsolvable"]
    assert ss.count(puzzles) == [1, 1, 0]
    assert ss.trace(KILLER, "mrv").solution == KILLER_SOLUTION


def test_boxes_do_not_apply_under_no_boxes() -> None:
    assert ss.count(BOX_REPEAT) == 48
    assert ss.check([BOX_REPEAT, f"{BOX_REPEAT}.Cage~9~R1C1~R1C2"]) == ["multiple", "unsolvable"]
    assert ss.count(ss.shuffle(BOX_REPEAT, seed=1)) == 48


def test_grade_names_the_violated_constraint() -> None:
    reply = f"The answer:\n{KILLER_SOLUTION}\nThe puzzle was:\n{GIVENS}"
    grade = ss.grade([KILLER] * 2, [reply, SOLUTION])
    assert grade.right == [True, False]
    assert grade.causes[1].startswith("broken constraint: `Cage`")


@pytest.mark.parametrize(
    "function",
    [
        ss.rate,
        ss.explain,
        ss.hint,
        ss.canonical,
        ss.shuffle,
        lambda puzzles: ss.hint("." * 81, givens=puzzles),
        lambda puzzles: ss.solve(puzzles, solver="simd"),
        lambda puzzles: ss.generate(start=puzzles),
    ],
)
def test_unsupported_functions_name_the_constraint(function: Callable[[Any], Any]) -> None:
    for puzzles in (CAGE_9X9, [CAGE_9X9]):
        with pytest.raises(ValueError, match="row 0: .*the constraint `Cage`"):
            function(puzzles)


def test_a_solution_with_constraints_is_rejected() -> None:
    for function in (ss.draw, ss.shuffle):
        with pytest.raises(ValueError, match="the solution has .*constraints"):
            function(PUZZLE, KILLER)


def test_read_returns_the_text_of_variants(tmp_path: Path) -> None:
    path = tmp_path / "puzzles.txt"
    path.write_text(f"{PUZZLE}\n{KILLER}\n")
    assert ss.read(path).tolist() == ss.read_table(path)["puzzle"] == [PUZZLE, KILLER]
    assert ss.solve(ss.read(path)).tolist() == [SOLUTION, KILLER_SOLUTION]
    with pytest.raises(ValueError, match="row 1: an array .* the constraint `Cage`"):
        ss.read(path, marks=True)
    with pytest.raises(ValueError):
        ss.read(path).astype(np.uint8)


def test_read_keeps_the_pencil_marks_of_a_variant(tmp_path: Path) -> None:
    path = tmp_path / "puzzles.txt"
    path.write_text(".Shape~4x4.~R1C1_2_4.NoBoxes\n")
    assert ss.count(ss.read(path)).tolist() == [576 // 2]


@pytest.mark.parametrize(
    ("variant", "size"), [("killer", 6), ("jigsaw", 5), (["jigsaw", "thermo"], 6)]
)
def test_generated_variants_are_unique(variant: str | list[str], size: int) -> None:
    puzzles = ss.generate(3, variant=variant, size=size, seed=1)
    assert puzzles.tolist() == ss.generate(3, variant=variant, size=size, seed=1).tolist()
    assert ss.check(puzzles).tolist() == ["unique"] * 3
    solutions = ss.solve(puzzles)
    assert [len(solution) for solution in solutions] == [size**2] * 3
    assert ss.grade(puzzles, solutions).puzzles == 1
    assert len(list_svg_texts(ss.draw(puzzles[0], solutions[0]))) >= size**2


def test_a_variant_keeps_an_unusual_box() -> None:
    (puzzle,) = ss.generate(variant="killer", box=(3, 2), seed=1)
    assert puzzle.endswith(" 3x2") and ss.check(puzzle) == "unique"
    assert ss.draw(puzzle).box == (3, 2) and list_svg_texts(ss.draw(puzzle))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"variant": "kiler"}, "variant=: .*kiler"),
        ({"variant": 3}, "variant= must be a string"),
        ({"variant": "killer", "tier": "easy"}, "tier= cannot be combined with variant="),
        ({"variant": "killer", "clues": 0}, "clues= cannot be combined with variant="),
        ({"variant": "killer", "size": 25}, "25"),
        ({"variant": "anti-king", "size": 4}, "no 4×4 grid satisfies `anti-king`"),
    ],
)
def test_generate_rejects_invalid_arguments(arguments: dict[str, Any], expected: str) -> None:
    with pytest.raises(ValueError, match=expected):
        ss.generate(**arguments)


def test_draw_shows_constraints_and_pencil_marks() -> None:
    assert sorted(list_svg_texts(ss.draw(KILLER))) == ["1", "2", "3", "5"]
    marks = np.ones((4, 4, 4), dtype=bool)
    marks[0, 0, 0] = False
    assert len(list_svg_texts(ss.draw(marks))) == marks.sum()
