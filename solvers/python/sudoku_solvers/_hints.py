"""Hints for a player."""

from dataclasses import dataclass, field
from html import escape
from typing import Any

from . import _native
from ._answers import report_late
from ._batch import Puzzles, batch, objects
from ._drawing import Step
from ._native import Limits


@dataclass(frozen=True)
class Hint:
    """The next step, or a mistake. Cells are numbered from 0 to 80 in reading order."""

    status: str
    """The word step, solved or wrong, or unsolvable if the wrong move is only suspected."""
    text: str
    """The whole hint in words, with a line for each step."""
    steps: list[Step] = field(repr=False)
    """The next step, or the eliminations up to the next digit and then the step that places it."""
    entries: list[tuple[int, int]] = field(repr=False)
    """The entries that are wrong or suspected, as cell and digit."""
    eliminations: list[tuple[int, int]] = field(repr=False)
    """The same for candidates that were removed."""

    @property
    def step(self) -> Step | None:
        """The last of `steps`, if there is one."""
        return self.steps[-1] if self.steps else None

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return "".join(step._repr_html_() for step in self.steps) or f"<p>{escape(self.text)}</p>"


def hint(
    puzzles: Puzzles,
    *,
    givens: Puzzles | None = None,
    until_digit: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
) -> Any:
    """The `Hint` for each 9×9 position: its next step, or the entry or elimination that was wrong.

    A position may have pencil marks, as for `rate`. Without them, or with `until_digit`, the hint
    continues until a step places a digit. `givens` is the puzzle as it was set, or one for each
    position; with it, a wrong entry is named and not just suspected. The text of a saved game
    states its own givens. A puzzle that has several solutions or is late gives None, and so do
    `givens` that have no solution.

    >>> puzzle = ".2.............65...6..4..9....91.7596.7.52.4...2...6..47.2......3.16...15......."
    >>> print(hint("2" + puzzle[1:], givens=puzzle))
    Take back the 2 in r1c1, which is wrong.
    """
    given = batch(puzzles, None)
    known = None if givens is None else batch(givens, None).grids
    hints, late = _native.hint(given.grids, known, bool(until_digit), Limits(timeout, threads))
    report_late(given, late)
    return given.values(
        objects(None if fields is None else _build_hint(**fields) for fields in hints)
    )


def _build_hint(steps: list[dict[str, Any]], **fields: Any) -> Hint:
    return Hint(steps=[Step(**step) for step in steps], **fields)
