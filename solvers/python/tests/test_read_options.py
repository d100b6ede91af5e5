"""The keywords that override the reader, and its warnings."""

import json
import zipfile
from pathlib import Path
from typing import Any

import pytest
from examples import PUZZLE, cells

import sudoku_solvers as ss


def test_ignore_fields_overrides_the_error_that_names_it(tmp_path: Path) -> None:
    path = tmp_path / "puzzles.jsonl"
    path.write_text(json.dumps({"puzzle": PUZZLE, "rules": "The orange line adds up to 5"}))
    with pytest.raises(ValueError, match='add "rules" to ignore_fields='):
        ss.read(path)
    assert ss.read(path, ignore_fields="rules").tolist() == [cells(PUZZLE)]
    assert ss.read_table(path, ignore_fields=["rules"])["puzzle"] == [PUZZLE]


def test_input_format_overrides_detection(tmp_path: Path) -> None:
    path = tmp_path / "puzzles.txt"
    path.write_text(PUZZLE)
    assert ss.read(path, input_format="text").tolist() == [cells(PUZZLE)]
    with pytest.raises(ValueError, match="puzzles.txt"):
        ss.read(path, input_format="json")


def test_variant_adds_global_rules(tmp_path: Path) -> None:
    path = tmp_path / "puzzles.txt"
    path.write_text("." * 16)
    assert ss.count(ss.read(path, variant="diagonal")).tolist() == [48]
    assert ss.count(ss.read_table(path, variant=["no-boxes"])["puzzle"]) == [576]
    assert "AntiKing" in ss.read(path, variant="diagonal, anti-king")[0]


@pytest.mark.parametrize(
    "arguments", [{"input_format": "yaml"}, {"variant": "killer"}, {"ignore_fields": [1]}]
)
def test_an_invalid_keyword_is_named(root: Path, arguments: dict[str, Any]) -> None:
    (keyword,) = arguments
    with pytest.raises(ValueError, match=f"^{keyword}="):
        ss.read(root / "data" / "corpus.csv", **arguments)


def test_a_skipped_zip_member_is_a_warning(tmp_path: Path) -> None:
    path = tmp_path / "puzzles.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("README.md", "Some puzzles.")
        archive.writestr("puzzles.txt", PUZZLE)
    for function in (ss.read, ss.read_table):
        with pytest.warns(RuntimeWarning, match="puzzles.zip/README.md: skipped") as warnings:
            function(path)
        assert [warning.filename for warning in warnings] == [__file__]
