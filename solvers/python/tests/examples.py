"""Small puzzles, in the forms that the tests share."""

from typing import Any

import numpy as np

PUZZLE, SOLUTION = "1.....2..3.....4", "1243342143122134"
UNSOLVABLE, CLASH = "12....3.......4.", "11.............."


def cells(line: str) -> list[int]:
    return [int(symbol) for symbol in line.replace(".", "0")]


def rows(line: str) -> Any:
    return np.reshape(cells(line), (4, 4)).tolist()
