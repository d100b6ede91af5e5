"""Boards and steps that draw themselves in a notebook."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape

from . import _native

CELL = 42
GIVEN, FILLED, MARK, REMOVED, PLACED, PATTERN = (
    "#111",
    "#1f5fbf",
    "#555",
    "#c62828",
    "#1b7f3b",
    "#fff3c4",
)


@dataclass(frozen=True)
class Board:
    """A puzzle that a notebook shows as a picture, perhaps with its solution in blue."""

    puzzle: str
    box: tuple[int, int]
    solution: str | None = None

    def _repr_svg_(self) -> str:
        return _native.draw(self.puzzle, self.box, self.solution)


@dataclass(frozen=True)
class Step:
    """One step of an explanation. Cells are numbered from 0 to 80 in reading order."""

    technique: str
    ser: float
    text: str
    """The reason and then the conclusion, in words."""
    placed: tuple[int, int] | None
    """The cell that it fills, and the digit."""
    removed: list[tuple[int, int]]
    """The candidates that it removes, as cell and digit."""
    cells: list[int] = field(repr=False)
    """The cells of its pattern or chains."""
    grid: str = field(repr=False)
    """The grid before the step."""
    candidates: list[str] = field(repr=False)
    """The pencil marks of each cell before the step, such as "147"."""

    def __str__(self) -> str:
        return f"{self.ser} {self.technique}: {self.text}"

    def _repr_html_(self) -> str:
        parts = [
            f'<rect x="{cell % 9 * CELL}" y="{cell // 9 * CELL}" width="{CELL}" height="{CELL}"'
            f' fill="{PATTERN}"/>'
            for cell in self.cells
        ]
        for cell, (symbol, marks) in enumerate(zip(self.grid, self.candidates, strict=True)):
            if self.placed and self.placed[0] == cell:
                parts.append(_text(cell, str(self.placed[1]), PLACED))
            else:
                parts.append(_text(cell, symbol, GIVEN))
                parts += [_mark(cell, int(it), (cell, int(it)) in self.removed) for it in marks]
        return f"<div>{_svg(parts)}<p>{escape(str(self))}</p></div>"


def _text(cell: int, symbol: str, colour: str) -> str:
    x, y = (cell % 9 + 0.5) * CELL, (cell // 9 + 0.5) * CELL
    text = (
        f'<text x="{x}" y="{y}" dy=".35em" font-size="24" fill="{colour}">{escape(symbol)}</text>'
    )
    return "" if symbol == "." else text


def _mark(cell: int, digit: int, is_removed: bool) -> str:
    x = cell % 9 * CELL + 9 + (digit - 1) % 3 * 12
    y = cell // 9 * CELL + 13 + (digit - 1) // 3 * 12
    style = f'"{REMOVED}" font-weight="bold" text-decoration="line-through"'
    fill = style if is_removed else f'"{MARK}"'
    return f'<text x="{x}" y="{y}" font-size="11" fill={fill}>{digit}</text>'


def _svg(parts: Iterable[str]) -> str:
    size = 9 * CELL
    rules = [
        f'<path d="M0 {at * CELL}h{size}" stroke-width="{0.5 if at % 3 else 2}"/>'
        f'<path d="M{at * CELL} 0v{size}" stroke-width="{0.5 if at % 3 else 2}"/>'
        for at in range(10)
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size + 2}" height="{size + 2}"'
        f' viewBox="-1 -1 {size + 2} {size + 2}" font-family="sans-serif" text-anchor="middle">'
        f'<rect width="{size}" height="{size}" fill="#fff"/>{"".join(parts)}'
        f'<g stroke="{GIVEN}" stroke-linecap="square">{"".join(rules)}</g></svg>'
    )
