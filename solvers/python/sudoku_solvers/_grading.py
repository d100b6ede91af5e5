"""Marking proposed solutions, such as a model's replies."""

import contextlib
import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _native
from ._batch import AnyBatch, ListBatch, MarksBatch, Puzzles, pair, plain_item
from ._cells import Box, WrongTypeError
from ._native import Limits


@dataclass(frozen=True)
class Grade:
    """The marks of some answers. A share is from 0 to 1, or NaN if there is nothing to mark."""

    puzzles: float
    """The share of the answers that are right."""
    cells: float
    """The share of all cells that are right, the givens among them."""
    blanks: float
    """The share of the cells left to fill that are right."""
    right: Any = field(repr=False)
    """Whether each answer is right."""
    causes: Any = field(repr=False)
    """Why each answer is wrong, or an empty string."""


def grade(
    puzzles: Puzzles,
    answers: Puzzles | None,
    *,
    box: Box = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Grade:
    """Marks proposed solutions. Any solution of a puzzle is right.

    An answer in text may be a whole reply, whose last grid is marked. One that is missing or
    cannot be read is wrong in every share.

    >>> marks = grade("1.....2..3.....4", "12..342143122134")
    >>> marks.cells, marks.right, marks.causes
    (0.875, False, 'blanks left: 2, from r1c3')
    """
    given, proposed = pair(puzzles, answers, box)
    if given.is_single and isinstance(answers, list | tuple) and len(answers) != 1:
        # These are the rows of one answer, even if there are too few or too many.
        proposed = ListBatch(None, [answers], None)
    causes, totals = _native.grade(given.grids, _replies(proposed), Limits(timeout, threads))
    whole, cells, blanks = (right / total if total else math.nan for right, total in totals)
    texts = np.array([cause or "" for cause in causes], dtype=str)
    return Grade(whole, cells, blanks, given.values(texts == ""), given.values(texts))


def _replies(answers: AnyBatch) -> list[str | bytes | ValueError | None]:
    """Each answer as text, as the bytes of its cells, or as the reason why it is neither."""
    if isinstance(answers, MarksBatch):
        answers = answers.digits()
    if isinstance(answers, ListBatch):
        items = answers.items
    else:
        with contextlib.suppress(ValueError):
            return [row.tobytes() for row in answers.cells().reshape(-1, answers.area)]
        items = list(answers.array.reshape(-1, answers.area))
    replies = [_reply(item, row) for row, item in enumerate(items)]
    # If all the answers have the wrong type, the fault is the caller's, and a score would mislead.
    faults = [reply for reply in replies if isinstance(reply, WrongTypeError)]
    if faults and len(faults) == len(replies) - replies.count(None):
        raise faults[0]
    return replies


def _reply(item: Any, row: int) -> str | bytes | ValueError | None:
    if isinstance(item, str):
        return item
    try:
        if isinstance(item, int | np.integer):
            # A table's reader may take a full grid for an integer, which keeps every digit.
            return str(item)
        plain = plain_item(item, row, None)
    except ValueError as error:
        return error
    return plain[0] if isinstance(plain, tuple) else plain
