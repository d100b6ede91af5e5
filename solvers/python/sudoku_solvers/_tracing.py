"""The steps of a search, and the tree that they draw in a notebook."""

import json
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._batch import Puzzles, batch, natural
from ._cells import Box
from ._drawing import FILLED, GIVEN, MARK, PLACED, REMOVED

MOST_EVENTS = 1_000_000

# In pixels: the largest drawing, its border, and the gaps between nodes in a tree that has room.
WIDTH, HEIGHT, MARGIN = 900, 420, 30
ACROSS, DOWN = 60, 36

# A larger tree is drawn only this far, which keeps a notebook small.
MOST_NODES = 5_000


@dataclass(frozen=True, slots=True)
class Event:
    """One step of a search, with the fields of `solve --trace --format json`."""

    event: str
    """One of guess, last-option, place, eliminate, dead-end, undo and solution."""
    depth: int
    cell: int | None
    """Numbered from 0 in reading order."""
    digit: int | None
    rule: str | None
    house: str | None
    option: int | None
    options: int | None
    text: str

    def __str__(self) -> str:
        return "  " * self.depth + self.text


@dataclass(frozen=True)
class Trace:
    """A search, which prints as its steps in words and shows in a notebook as its tree."""

    solver: str
    status: str
    """solved, unsolvable, or cut if the search had more steps than the limit."""
    solution: Any
    """In the form of the puzzle, or None."""
    guesses: int
    """The guesses among the events."""
    events: list[Event] = field(repr=False)

    def __str__(self) -> str:
        return "\n".join(map(str, self.events))

    def _repr_svg_(self) -> str:
        nodes, is_whole = _grow(self.events)
        caption = f"{self.solver}: {self.status}; steps: {len(self.events):,}"
        caption += f"; guesses: {self.guesses:,}"
        if not is_whole:
            caption += f". Only the first {MOST_NODES:,} choices are drawn"
        return _draw(nodes, caption)


def trace(puzzle: Puzzles, solver: str = "mrv", *, limit: int = 100_000, box: Box = None) -> Trace:
    """The guesses, deductions, dead ends and undoing of one solver on one puzzle.

    `solver` is backtracking, mrv, propagation, dlx or a setting such as "pairs+first". The search
    is cut after `limit` events, which may be a million at most.

    >>> search = trace("1.....2..3.....4", "backtracking")
    >>> search.solution, search.events[0].text
    ('1243342143122134', 'guess r1c2 = 2 (candidate 1 of 2)')
    """
    if natural("limit", limit, 1) > MOST_EVENTS:
        raise ValueError(f"limit must be at most {MOST_EVENTS:,}; `solve --trace` has no limit")
    given = batch(puzzle, box)
    if not given.is_single:
        raise ValueError("trace takes one puzzle")
    records, status, solved = _native.trace(given.grids, solver, limit)
    events = [Event(**json.loads(record)) for record in records]
    guesses = sum(event.event == "guess" for event in events)
    solution = given.boards(solved) if status == "solved" else None
    return Trace(solver, status, solution, guesses, events)


@dataclass(eq=False)
class _Node:
    """A choice. Each leaf has a column of its own, and a node stands over its leaves."""

    parent: "_Node | None"
    label: str
    depth: int
    first_column: int
    last_column: int
    colour: str = MARK
    is_in_force: bool = True


def _grow(events: list[Event]) -> tuple[list[_Node], bool]:
    """The nodes in the order of their birth, and whether those are all."""
    path = [_Node(None, "", 0, 0, 0)]
    nodes = path.copy()
    for event in events:
        if event.option is not None:
            if len(nodes) > MOST_NODES:
                return nodes, False
            column = nodes[-1].first_column + (event.option > 1)
            # The words of a choice hold its cell and symbol: "guess r1c2 = 4 (candidate 1 of 2)".
            label = "".join(event.text.partition(" (")[0].split()[-3:])
            nodes.append(_Node(path[-1], label, len(path), column, column))
            path.append(nodes[-1])
            for node in path:
                node.last_column = column
        elif event.event == "undo":
            path.pop().is_in_force = False
        elif event.event in ("dead-end", "solution"):
            path[-1].colour = PLACED if event.event == "solution" else REMOVED
    return nodes, True


def _draw(nodes: list[_Node], caption: str) -> str:
    columns, depth = nodes[0].last_column + 1, max(node.depth for node in nodes)
    across, down = min(ACROSS, (WIDTH - 2 * MARGIN) / columns), min(DOWN, HEIGHT / max(depth, 1))

    def place(node: _Node) -> tuple[float, float]:
        x = MARGIN + across * (node.first_column + node.last_column) / 2
        return round(x, 1), round(MARGIN + 10 + down * node.depth, 1)

    def edges(is_in_force: bool) -> str:
        return "".join(
            "M{} {}L{} {}".format(*place(node.parent), *place(node))
            for node in nodes
            if node.parent and node.is_in_force == is_in_force
        )

    parts = [
        f'<path d="{edges(False)}" stroke="{MARK}" stroke-width=".6"/>',
        f'<path d="{edges(True)}" stroke="{FILLED}" stroke-width="2.5"/>',
    ]
    for node in nodes:
        x, y = place(node)
        if across >= 5 or node.colour == PLACED:
            radius = {MARK: 2, REMOVED: 3, PLACED: 5}[node.colour]
            parts.append(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{node.colour}"/>')
        if across == ACROSS and down >= DOWN / 2:
            parts.append(f'<text x="{x}" y="{y - 7:.1f}" text-anchor="middle">{node.label}</text>')
    height = round(2 * MARGIN + down * depth)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
        f' viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="11" fill="{GIVEN}">'
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>'
        '<g paint-order="stroke" stroke="#fff" stroke-width="2" stroke-linejoin="round">'
        f'<text x="8" y="18" font-size="13">{caption}</text>{"".join(parts)}</g></svg>'
    )
