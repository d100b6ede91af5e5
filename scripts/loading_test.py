"""Run the manual's calls for pandas and polars on files that the plain calls get wrong.

scripts/venv python scripts/loading_test.py target/release/sudoku-lab
"""

import csv
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import polars as pl

ROOT = Path(__file__).parent.parent
PROGRAM = Path(sys.argv.pop()).resolve()
MANUAL = (ROOT / "docs/results.md").read_text()
[LOADING_CODE] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


class Loading(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_program(self, arguments):
        command = [PROGRAM, *arguments.split()]
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True).stdout

    def load(self, name):
        variables = {"file": self.folder / name}
        exec(LOADING_CODE, variables)  # noqa: S102 (the manual's own example)
        return [variables["pandas_table"], variables["polars_table"]]

    def load_output(self, arguments):
        """Return the command's CSV rows as strings, and its pandas and polars tables."""
        output = self.run_program(f"{arguments} --format csv")
        (self.folder / "output.csv").write_bytes(output)
        return list(csv.DictReader(output.decode().splitlines())), self.load("output.csv")

    def write_puzzles(self, ids):
        """Write in.csv: the first puzzles of the corpus, one for each of `ids`."""
        header, *rows = (ROOT / "data/corpus.csv").read_text().splitlines()
        rows = [f"{new_id},{row.split(',', 1)[1]}" for new_id, row in zip(ids, rows, strict=False)]
        (self.folder / "in.csv").write_text("\n".join([header, *rows]))

    def test_a_run_whose_ids_turn_to_text_and_whose_first_solver_counts_no_guesses(self):
        rows = (ROOT / "data/corpus.csv").read_text().splitlines()[:121]
        rows[-1] = "last" + rows[-1]
        (self.folder / "in.csv").write_text("\n".join(rows))
        self.run_program(
            "bench --study solvers --solvers ilp,simd --repeats 1 --per-tier all --data in.csv"
        )
        for file in (self.folder / "results").glob("*.csv"):
            one, other = self.load(file)
            self.assertEqual(one.shape, other.shape)
        for sample in self.load("results/sample.csv"):
            self.assertEqual(sample["source_id"][119], "last120")
            self.assertEqual(sample["solution"][0].strip(), rows[1].split(",")[2])
        for table in ["solvers", "solver_runs"]:
            self.assertEqual(self.load(f"results/{table}.csv")[1]["guesses"].dtype, pl.Int64)

    def test_generated_puzzles(self):
        text = self.run_program("generate --count 3 --seed 1 --format csv")
        (self.folder / "made.csv").write_bytes(text)
        for made in self.load("made.csv"):
            self.assertEqual(made["solution"][0], text.decode().splitlines()[1].split(",")[2])

    def test_canonical_form_of_a_full_grid_stays_text(self):
        solution = (ROOT / "data/corpus.csv").read_text().splitlines()[1].split(",")[2]
        rows, tables = self.load_output(f"canon {solution}")
        for table in tables:
            self.assertEqual(table["canonical"][0], rows[0]["canonical"])

    def test_count_and_search_space_of_the_empty_grid_stay_exact(self):
        rows, tables = self.load_output("count --stats " + "." * 81)
        for table in tables:
            for column in ["solutions", "search_space"]:
                self.assertEqual(str(table[column][0]), rows[0][column])

    def test_ids_in_command_output_keep_leading_zeros(self):
        self.write_puzzles(["007", "010"])
        for command in ["check --ids", "rate --ids", "canon --ids", "shuffle", "grade"]:
            for table in self.load_output(f"{command} in.csv")[1]:
                with self.subTest(command=command, table=type(table)):
                    self.assertEqual(list(table["id"]), ["007", "010"])

    def test_source_ids_in_a_run_keep_leading_zeros(self):
        self.write_puzzles(["007", "010"])
        self.run_program("bench --study solvers --solvers simd --repeats 1 --data in.csv")
        for sample in self.load("results/sample.csv"):
            self.assertEqual(sorted(sample["source_id"]), ["007", "010"])


if __name__ == "__main__":
    unittest.main()
