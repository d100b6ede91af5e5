"""Solve, check, count, rate, generate and deduplicate Sudoku puzzles, from 4×4 to 25×25.

A function takes one puzzle (a string, nested lists or an array) or many (a list, a pandas or
polars column, or an array of shape (N, 81) or (N, 9, 9)), and answers in the same form. A blank is
`.`, 0 or a masked cell. Bad input raises ValueError with the row, counted from 0, and the cause.

A puzzle may have pencil marks: as text, or as a boolean array of shape (N, 9, 9, 9) or (9, 9, 9)
that is true for each candidate. `canonical` and `generate` refuse them.

A variant, such as a killer or a jigsaw, is text: a constraint string, or any other form that the
reader takes. A function that cannot honour one of its constraints raises ValueError with its name.

`timeout` is in seconds for each puzzle. A single late puzzle raises TimeoutError; late ones among
many are marked as each function says, with a warning. `threads` is all cores by default. `box` is
the height and width of a box, where that is not the usual one for the size. A string that comes
back then ends with its box, as in " 3x2", and an array keeps it through NumPy's functions.
"""

from ._answers import canonical, check, count, draw, explain, rate, solve
from ._drawing import Board, Step
from ._grading import Grade, grade
from ._hints import Hint, hint
from ._sources import Table, generate, read, read_table, shuffle
from ._tracing import Event, Trace, trace

__all__ = [
    "Board",
    "Event",
    "Grade",
    "Hint",
    "Step",
    "Table",
    "Trace",
    "canonical",
    "check",
    "count",
    "draw",
    "explain",
    "generate",
    "grade",
    "hint",
    "rate",
    "read",
    "read_table",
    "shuffle",
    "solve",
    "trace",
]
