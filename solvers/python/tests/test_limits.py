"""Time-outs, Ctrl-C, threads, memory and forked processes."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import sudoku_solvers as ss

ENDLESS = "." * 256


def test_a_late_puzzle_is_marked_and_the_rest_are_kept() -> None:
    with pytest.warns(RuntimeWarning, match="1 of the puzzles timed out"):
        assert ss.count([ENDLESS, "." * 16], timeout=0.5) == [None, 288]
    with pytest.raises(TimeoutError):
        ss.count(ENDLESS, timeout=0.01)
    # The last cell has no candidate, which plain backtracking finds out last.
    slow = "." * 71 + "9" + "12345678."
    assert ss.check([slow], solver="backtracking", timeout=0.01) == ["timeout"]
    cells = np.array([[int(it) for it in slow.replace(".", "0")]])
    with pytest.warns(RuntimeWarning, match="1 of the"):
        assert not ss.solve(cells, solver="backtracking", timeout=0.01).any()


def interrupt(work: Callable[[], object]) -> None:
    # A job in the background of a script starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can run only if the work has let go of the interpreter lock.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        work()


@pytest.mark.parametrize(
    "work",
    [
        lambda hard: ss.count(ENDLESS),
        lambda hard: ss.generate(ser=11.9),
        lambda hard: ss.rate(hard * 1000),
        lambda hard: ss.solve(hard * 1000, solver="backtracking"),
        lambda hard: ss.canonical(np.ones((100_000, 81), np.uint8)),
    ],
)
def test_ctrl_c_stops_it(work: Callable[[list[str]], object], extreme: list[str]) -> None:
    interrupt(lambda: work(extreme))


@pytest.mark.parametrize("read", [ss.read, ss.read_table])
def test_ctrl_c_stops_the_wait_for_a_pipe(read: Any, extreme: list[str], tmp_path: Path) -> None:
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    interrupt(lambda: read(pipe))
    with pipe.open("r+b", buffering=0) as writer:
        interrupt(lambda: read(pipe))
        writer.write("\n".join(extreme[:5]).encode())
        interrupt(lambda: read(pipe))


def test_a_pipe_is_read_whole_when_its_writer_comes_late(root: Path, tmp_path: Path) -> None:
    pipe, file = tmp_path / "pipe", root / "data/corpus.csv"
    os.mkfifo(pipe)
    threading.Timer(0.2, pipe.write_bytes, [file.read_bytes()]).start()
    assert ss.read_table(pipe) == ss.read_table(file)


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
@pytest.mark.parametrize("function", [ss.solve, ss.check])
@pytest.mark.parametrize("solver", ["portfolio", "fork-join"])
def test_a_threaded_solver_takes_one_puzzle_at_a_time(
    function: Any, solver: str, extreme: list[str]
) -> None:
    before = most = len(os.listdir("/proc/self/task"))
    with ThreadPoolExecutor(1) as caller:
        call = caller.submit(function, extreme[:16], solver=solver, threads=8)
        while wait([call], 0.001).not_done:
            most = max(most, len(os.listdir("/proc/self/task")))
    assert len(call.result()) == 16
    # The threads of one race may still be ending as those of the next begin.
    assert 0 < most - before <= 2 * 8 + 2


@pytest.mark.parametrize(
    "work",
    [
        lambda: ss.shuffle("." * 81, copies=2**60),
        lambda: ss.shuffle(np.zeros((100, 625), int), copies=10**9),
        lambda: ss.generate(10**14),
    ],
)
def test_a_result_too_large_for_the_machine_is_refused(work: Callable[[], object]) -> None:
    with pytest.raises(MemoryError, match="GB, which is more memory than is free"):
        work()


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")
@pytest.mark.parametrize(
    "call",
    [
        "ss.shuffle('.' * 81, copies=2_000_000)",
        "ss.shuffle('.' * 625, copies=500_000)",
        "ss.shuffle([0] * 81, copies=1_000_000)",
        "ss.shuffle(np.zeros(81, np.uint8), copies=2_000_000)",
        "ss.shuffle(np.zeros(81, int), ss.solve(np.zeros(81, int)), copies=300_000)",
        "ss.explain(ss.generate(threads=1).repeat(5_000, 0), threads=1)",
    ],
)
def test_so_is_one_too_large_for_a_limit_on_the_process(call: str) -> None:
    program = f"""
import resource, numpy as np, sudoku_solvers as ss
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 300_000_000,) * 2)
{call}"""
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=False
    )
    assert ran.returncode == 1 and "more memory than is free" in ran.stderr


def test_a_forked_process_can_go_on() -> None:
    puzzles = ss.generate(200, seed=1)
    solutions = ss.solve(puzzles)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        forked = pool.apply_async(ss.solve, [puzzles]).get(60)
    assert np.array_equal(np.asarray(forked), solutions)
