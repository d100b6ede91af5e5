"""The answers are right, and are those of the command line."""

import math
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from examples import PUZZLE, SOLUTION, UNSOLVABLE, cells

import sudoku_solvers as ss

Rows = list[dict[str, str]]


def column(rows: Rows, name: str) -> list[str]:
    return [row[name] for row in rows]


def command(root: Path, arguments: str) -> list[str]:
    program = os.environ.get("SUDOKU_LAB", root / "target/release/sudoku-lab")
    return subprocess.check_output([program, *arguments.split()], cwd=root, text=True).split()


@pytest.mark.parametrize("solver", [None, "dlx", "simd", "fork-join"])
@pytest.mark.parametrize("threads", [1, 3])
def test_solvers(corpus: Rows, solver: str | None, threads: int) -> None:
    rows = corpus[:4] if solver == "fork-join" else corpus
    puzzles = column(rows, "puzzle")
    assert ss.solve(puzzles, solver=solver, threads=threads) == column(rows, "solution")
    assert set(ss.check(puzzles, solver=solver, threads=threads)) == {"unique"}


def test_counts_are_exact_python_integers() -> None:
    assert ss.count("." * 81) == 6_670_903_752_021_072_936_960
    counts = ss.count(np.zeros((2, 16), int), limit=100)
    assert [(type(it), it) for it in counts] == [(int, 100)] * 2


def test_ratings(corpus: Rows) -> None:
    ratings = ss.rate([*column(corpus[:40], "puzzle"), "." * 81])
    assert ratings[:40] == [float(it) for it in column(corpus[:40], "difficulty")]
    assert math.isnan(ratings[40])
    with pytest.raises(ValueError, match="row 1: only 9×9"):
        ss.rate([corpus[0]["puzzle"], "." * 16])


def test_steps_lead_to_the_solution_and_draw_themselves(corpus: Rows) -> None:
    row = corpus[3]
    steps, grid = ss.explain(row["puzzle"]), list(row["puzzle"])
    for step in steps:
        assert step.grid == "".join(grid)
        if step.placed:
            grid[step.placed[0]] = str(step.placed[1])
        picture = ElementTree.fromstring(step._repr_html_())
        struck = [it for it in picture.iter() if it.get("text-decoration")]
        assert (len(struck), picture[1].text) == (len(step.removed), str(step))
    assert "".join(grid) == row["solution"]
    assert max(step.ser for step in steps) == float(row["difficulty"])
    assert ss.explain([row["puzzle"], "." * 81]) == [steps, None]


def test_a_board_draws_itself(corpus: Rows) -> None:
    puzzle, solution = corpus[0]["puzzle"], corpus[0]["solution"]
    for board, digits in [(ss.draw(puzzle), puzzle), (ss.draw(puzzle, solution), solution)]:
        shown = "".join(ElementTree.fromstring(board._repr_svg_()).itertext())
        assert shown == digits.replace(".", "")
    with pytest.raises(ValueError, match="one puzzle"):
        ss.draw([puzzle, puzzle])


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"tier": "expert"}, "--tier expert"),
        ({"ser": (7, None), "symmetry": 180}, "--ser 7.. --symmetry 180"),
        ({"clues": 19}, "--clues 19"),
        ({"ser": 2.6, "method": "search"}, "--ser 2.6 --method search"),
        ({"size": 6, "method": "template"}, "--size 6 --method template"),
    ],
)
def test_a_seed_gives_the_command_s_puzzles(
    root: Path, options: dict[str, object], flags: str
) -> None:
    puzzles = ss.generate(5, seed=7, **options)  # type: ignore[arg-type]
    assert puzzles.dtype == np.uint8
    lines = ["".join(map(str, row)).replace("0", ".") for row in puzzles]
    assert lines == command(root, f"generate --count 5 --seed 7 {flags}")


def test_requests_that_cannot_be_met() -> None:
    with pytest.raises(ValueError, match="fewer than 17 clues"):
        ss.generate(clues=16)
    with pytest.raises(ValueError, match="count must be"):
        ss.generate(-1)
    with pytest.warns(RuntimeWarning, match="0 of 2 puzzles"):
        assert ss.generate(2, ser=11.9, timeout=0.05).shape == (0, 81)


def test_shuffle_moves_solutions_too_and_keeps_the_form(root: Path, corpus: Rows) -> None:
    puzzles, solutions = column(corpus, "puzzle"), column(corpus, "solution")
    copies, moved = ss.shuffle(puzzles, solutions, copies=2, seed=3)
    assert copies == command(root, "shuffle --copies 2 --seed 3 data/corpus.csv")
    assert ss.solve(copies) == moved
    assert ss.canonical(copies)[::2] == command(root, "canon data/corpus.csv")
    assert ss.shuffle(np.zeros((9, 9), int), copies=5).shape == (5, 9, 9)
    with pytest.raises(ValueError, match="2000 puzzles but 1 solutions"):
        ss.shuffle(puzzles, solutions[:1])


@pytest.mark.parametrize(
    ("solution", "cause"),
    [
        ("2143341243211234", "it changes the given in r1c1"),
        ("1243342143122124", "r4c1 and r4c3 both hold 2"),
        (PUZZLE, "r1c2 is empty"),
        ("." * 16, "r1c1 is empty"),
        ("." * 36, "it is 6×6 but the puzzle is 4×4"),
    ],
)
def test_shuffle_refuses_a_solution_that_does_not_fit(solution: str, cause: str) -> None:
    with pytest.raises(ValueError, match=f"row 1: the solution is wrong: {cause}"):
        ss.shuffle([PUZZLE] * 2, [SOLUTION, solution])
    with pytest.raises(ValueError, match=f"row 0: the solution is wrong: {cause}"):
        ss.shuffle(np.array([cells(PUZZLE)]), np.array([cells(solution)]))


@pytest.mark.filterwarnings("ignore:1 of the puzzles are unsolvable")
def test_shuffle_takes_what_solve_gives_for_an_unsolvable_puzzle() -> None:
    assert ss.shuffle([UNSOLVABLE], ss.solve([UNSOLVABLE]))[1] == [None]
    puzzles = np.array([cells(UNSOLVABLE), cells(PUZZLE)])
    copies, solutions = ss.shuffle(puzzles, ss.solve(puzzles))
    assert np.array_equal(ss.solve(copies), solutions)


def test_read(root: Path, corpus: Rows, tmp_path: Path) -> None:
    puzzles, table = ss.read(root / "data/corpus.csv"), ss.read_table(root / "data/corpus.csv")
    assert puzzles.shape == (2000, 81) and ss.grade(puzzles, table["solution"]).puzzles == 1
    assert (table["id"], table["puzzle"]) == (column(corpus, "id"), column(corpus, "puzzle"))
    assert table["rating"][3] == float(corpus[3]["difficulty"])
    (tmp_path / "cut.txt").write_text(f"{corpus[0]['puzzle']}\n{corpus[1]['puzzle'][1:]}\n")
    with pytest.raises(ValueError, match="cut.txt:2: 80 cells"):
        ss.read(tmp_path / "cut.txt")
    with pytest.raises(FileNotFoundError):
        ss.read(tmp_path / "absent.txt")


def test_a_technique_is_the_hardest_step() -> None:
    for steps in ss.explain(ss.generate(3, technique="XY-Wing", seed=1)):
        assert max(steps, key=lambda step: step.ser).technique == "XY-Wing"
    with pytest.raises(ValueError, match="the names are hidden-single, "):
        ss.generate(technique="wing")
