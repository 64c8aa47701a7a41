"""Times whole processes."""

import os
import resource
import signal
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

MOST_RUNS = 15
REPEAT_SECONDS = 4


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

    def cost(self, limits: Limits) -> Cost:
        """Peak memory from a first run, and the median time of as many more as are quick."""
        first = self._first_run(limits)
        runs = min(MOST_RUNS, int(REPEAT_SECONDS / first.seconds)) if first.finished else 0
        times = [self.timed_run() for _ in range(runs)] or [first.seconds]
        return Cost(statistics.median(times), first.megabytes, first.finished)

    def _remove_outputs(self) -> None:
        for output in self.outputs:
            output.unlink(missing_ok=True)

    # A child's peak starts at its parent's, so the small GNU time has to be the parent.
    def _first_run(self, limits: Limits) -> Cost:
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


def medians_in_turn(first: Program, second: Program) -> tuple[float, float]:
    """Runs two quick programs alternately, so that a change in the machine's speed hits both."""
    times = [(first.timed_run(), second.timed_run()) for _ in range(2 * MOST_RUNS)]
    return statistics.median(a for a, _ in times), statistics.median(b for _, b in times)
