"""Times whole processes."""

import os
import resource
import shlex
import signal
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

MOST_TURNS = 15
TURNS_SECONDS = 25
RUNS_A_TURN = 3


@dataclass(frozen=True)
class Limits:
    seconds: float
    gigabytes: float


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    # If not, it failed or was stopped at a limit, and an answer would have cost more than this.
    finished: bool


class Program:
    """One command line, whose standard output goes to a file."""

    def __init__(self, command: list[str], stdout: Path, outputs: list[Path]) -> None:
        self.command = command
        self.stdout = stdout
        self.outputs = [stdout, *outputs]

    def _remove_outputs(self) -> None:
        for output in self.outputs:
            output.unlink(missing_ok=True)

    # A child's peak starts at its parent's, so the small GNU time has to be the parent.
    def first_run(self, limits: Limits) -> Cost:
        peak = self.stdout.with_suffix(".peak")
        most_bytes = int(limits.gigabytes * 2**30)
        self._remove_outputs()
        start = time.perf_counter()
        with self.stdout.open("wb") as out, subprocess.Popen(
            ["/usr/bin/time", "--quiet", "--format=%M", f"--output={peak}", *self.command],
            stdout=out, stderr=subprocess.DEVNULL, start_new_session=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes)),
        ) as process:
            try:
                process.wait(limits.seconds)
            except subprocess.TimeoutExpired:
                return Cost(limits.seconds, 0, False)
            finally:
                if process.returncode is None:
                    os.killpg(process.pid, signal.SIGKILL)
        seconds = time.perf_counter() - start
        return Cost(seconds, int(peak.read_text()) / 1024, process.returncode == 0)

    def timed_run(self) -> float:
        self._remove_outputs()
        with self.stdout.open("wb") as out:
            start = time.perf_counter()
            subprocess.run(self.command, stdout=out, stderr=subprocess.DEVNULL, check=True)
            return time.perf_counter() - start


def costs_in_turn(ours: Program, other: Program, limits: Limits) -> tuple[Cost, Cost]:
    """Peak memory from a first run of each, and median times from runs that take turns.

    A shared machine's speed drifts, and this way the drift hits both. Ours runs before and after
    each run of the other, which is run only once if it is slow.
    """
    def our_turn() -> list[float]:
        return [ours.timed_run() for _ in range(RUNS_A_TURN)]

    our_first = ours.first_run(limits)
    if not our_first.finished:
        sys.exit(f"bench: no answer from {shlex.join(ours.command)}")
    our_times = our_turn()
    other_first = other.first_run(limits)
    our_times += our_turn()
    turns = int(TURNS_SECONDS / (other_first.seconds + RUNS_A_TURN * our_first.seconds))
    other_times = []
    for _ in range(min(MOST_TURNS, turns) if other_first.finished else 0):
        other_times.append(other.timed_run())
        our_times += our_turn()
    return (replace(our_first, seconds=statistics.median(our_times)),
            replace(other_first, seconds=statistics.median(other_times or [other_first.seconds])))


@dataclass(frozen=True)
class Times:
    wall: float
    cpu: float


def times_of(command: list[str | Path], runs: int = 1) -> Times:
    """The medians, for a command that exits 1 if its answer is no."""
    def cpu_so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    walls, cpus = [], []
    for _ in range(runs):
        start, cpu = time.perf_counter(), cpu_so_far()
        run = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        walls.append(time.perf_counter() - start)
        cpus.append(cpu_so_far() - cpu)
        if run.returncode > 1:
            sys.exit(f"bench: no answer from {command}: {run.stderr.decode()}")
    return Times(statistics.median(walls), statistics.median(cpus))
