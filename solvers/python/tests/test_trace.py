from pathlib import Path
from textwrap import indent
from xml.etree import ElementTree

import pandas as pd
import pytest
from examples import CLASH, PUZZLE, SOLUTION, UNSOLVABLE, rows

import sudoku_solvers as ss

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize("solver", ["mrv", "propagation", "dlx", "pairs+fewest-options"])
def test_the_events_lead_to_the_solution(extreme: list[str], solver: str) -> None:
    search = ss.trace(extreme[0], solver)
    board, before_choices = list(extreme[0]), []
    for event in search.events:
        if event.option:
            before_choices.append(board.copy())
        if event.cell is not None and (event.option or event.event == "place"):
            board[event.cell] = str(event.digit)
        if event.event == "undo":
            board = before_choices.pop()
    assert "".join(board) == search.solution == ss.solve(extreme[0], solver=solver)
    assert (pd.DataFrame(search.events)["event"] == "guess").sum() == search.guesses > 0


def test_the_words_are_those_of_the_manual(root: Path) -> None:
    manual = (root / "docs" / "toolkit.md").read_text()
    search = ss.trace(rows(PUZZLE), "backtracking")
    assert indent(str(search), "    ") in manual
    assert search.solution == rows(SOLUTION)


def test_a_search_says_how_it_ended() -> None:
    steps = len(ss.trace(PUZZLE).events)
    assert ss.trace(PUZZLE, limit=steps).status == "solved"
    cut = ss.trace(PUZZLE, limit=steps - 1)
    assert (cut.status, cut.solution, len(cut.events)) == ("cut", None, steps - 1)
    assert ss.trace(UNSOLVABLE).status == "unsolvable"


def test_the_tree_has_a_node_for_each_choice() -> None:
    search = ss.trace(PUZZLE, "backtracking")
    tree = ElementTree.fromstring(search._repr_svg_())
    choices = [event for event in search.events if event.option]
    assert len(list(tree.iter(f"{SVG}circle"))) == 1 + len(choices)
    assert "r1c2=2" in [text.text for text in tree.iter(f"{SVG}text")]


def test_a_vast_tree_is_drawn_in_part_and_says_so() -> None:
    slow = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"
    drawing = ss.trace(slow, "backtracking")._repr_svg_()
    assert "cut; steps: 100,000" in drawing
    assert "Only the first 5,000 choices" in drawing
    assert len(drawing) < 300_000


def test_refusals_name_their_cause() -> None:
    with pytest.raises(ValueError, match="`simd` cannot be traced"):
        ss.trace(PUZZLE, "simd")
    with pytest.raises(ValueError, match="one puzzle"):
        ss.trace([PUZZLE])
    with pytest.raises(ValueError, match="r1c1 and r1c2"):
        ss.trace(CLASH)
    with pytest.raises(ValueError, match="at most 1,000,000"):
        ss.trace(PUZZLE, limit=10**7)
