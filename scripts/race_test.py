"""Tests of `race`, with stand-ins for the two programs: python3 scripts/race_test.py"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "data" / "corpus.csv"
PUZZLES = len(CORPUS.read_text().splitlines()) - 1
ALWAYS_UNIQUE = "sed s/.*/unique/ {}"


def race(peer: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    """Races `peer` against a stand-in that calls every puzzle unique."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "program"
        program.write_text('#!/bin/sh\nexec sed "s/.*/unique/" "$4"\n')
        program.chmod(0o755)
        script = [sys.executable, str(ROOT / "scripts" / "race"), "--rounds", "2"]
        command = [*script, "--program", str(program), peer, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=False)


class RaceTest(unittest.TestCase):
    def test_agreement_gives_a_row_for_each_file(self) -> None:
        ended = race(ALWAYS_UNIQUE, CORPUS, CORPUS)
        self.assertEqual(ended.returncode, 0, ended.stderr)
        rows = ended.stdout.splitlines()[2:]
        self.assertEqual(len(rows), 2)
        self.assertRegex(rows[0], rf"^\| corpus \| {PUZZLES:,} \|.*\| all \|$")

    def test_a_file_is_repeated_or_cut_to_the_puzzles_asked_for(self) -> None:
        for count in [7, 2 * PUZZLES + 1]:
            ended = race(ALWAYS_UNIQUE, "--puzzles", str(count), CORPUS)
            self.assertIn(f"| corpus | {count:,} |", ended.stdout)

    def test_one_different_answer_fails_the_race(self) -> None:
        ended = race("sed -e s/.*/unique/ -e 7s/.*/multiple/ {}", CORPUS)
        self.assertEqual(ended.returncode, 1)
        self.assertIn(f"| {PUZZLES - 1:,} |", ended.stdout)
        self.assertIn("`multiple`", ended.stderr)

    def test_a_race_that_cannot_be_run_names_the_cause(self) -> None:
        for peer, file, cause in [
            ("head -n 5 {}", CORPUS, f"5 lines for {PUZZLES} puzzles"),
            ("no-such-peer", CORPUS, "no-such-peer"),
            ("sh -c 'exit 3'", CORPUS, "ended with 3"),
            (ALWAYS_UNIQUE, ROOT / "Cargo.toml", "no 9x9 puzzle"),
        ]:
            ended = race(peer, file)
            self.assertEqual(ended.returncode, 2)
            self.assertIn(cause, ended.stderr)

    def test_a_permuted_solution_is_another_solution(self) -> None:
        solution = CORPUS.read_text().splitlines()[1].split(",")[2]
        with tempfile.TemporaryDirectory() as folder:
            given, seen = Path(folder) / "given", Path(folder) / "seen"
            given.write_text(f"{solution}\n" * 50)
            race(f"sed -e 'w {seen}' -e s/.*/unique/ {{}}", "--permute", given)
            images = seen.read_text().split()
        self.assertEqual(len(set(images)), 50)
        for image in images:
            for house_of in [
                [cell // 9 for cell in range(81)],
                [cell % 9 for cell in range(81)],
                [cell // 27 * 3 + cell % 9 // 3 for cell in range(81)],
            ]:
                self.assertEqual(len(set(zip(house_of, image, strict=True))), 81)

    def test_permuted_pencil_marks_keep_each_digit_in_its_place(self) -> None:
        suite = ROOT / "data" / "suites" / "pencilmark.csv"
        with tempfile.TemporaryDirectory() as folder:
            seen = Path(folder) / "seen"
            race(f"sed -e 'w {seen}' -e s/.*/unique/ {{}}", "--permute", suite)
            images = seen.read_text().split()
        for row, image in zip(suite.read_text().split()[1:], images, strict=True):
            self.assertNotEqual(image, row[:729])
            self.assertEqual(image.count("."), row.count("."))
            self.assertRegex(image, "^(" + "".join(f"[{d}.]" for d in "123456789") + "){81}$")


if __name__ == "__main__":
    unittest.main()
