"""Times the analyses, which Pacemaker has no counterpart of, in runs of crm_simulate."""

import argparse
import bz2
import re
import statistics
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import throughput
from measure import Times, times_of
from shapes import SHAPES
from table import print_bound, print_gain, print_row, time_text
from workloads import Cluster, pairs, services

INPUTS = 4000
SAMPLE = 40  # Of those, for crm_simulate.
TURNS = 5  # The speed of a shared machine drifts, so what is compared takes turns.
FLEET = 500
COMMANDS = ["plan", "explain", "validate", "fix", "audit", "sweep"]


def medians(turns: Iterable[Sequence[float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*turns)]


class Analyses:
    def __init__(self, built: Path, options: argparse.Namespace, scratch: Path) -> None:
        self.forebeat = built / "clients/cli/forebeat"
        self.forebeatd = built / "service/forebeatd"
        self.options = options
        self.scratch = scratch

    def write(self, name: str, cluster: Cluster) -> Path:
        cib = self.scratch / f"{name}.xml"
        cib.write_text(cluster.xml())
        return cib

    def reference(self, cib: Path, runs: int = 1) -> Times:
        return times_of([self.options.reference, "-x", cib, "-R"], runs)

    def sweep(self) -> None:
        small, large = (self.write(f"services {size}", services(size)) for size in (100, 1000))
        turns = [(times_of([self.forebeat, "sweep", small], 5).cpu,
                  times_of([self.forebeat, "sweep", large]).cpu,
                  self.reference(large).cpu) for _ in range(TURNS)]
        tenth, whole, theirs = medians(turns)
        print_bound("services 1000: sweep, CPU, against one run", time_text(whole),
                    time_text(theirs), whole / theirs, 10)
        print_bound("services 1000: sweep, CPU, against a tenth", time_text(whole),
                    time_text(tenth), whole / tenth, 25)
        for name in SHAPES:
            if name not in self.options.workloads:
                continue
            cib = self.write(name, SHAPES[name](300))
            ours, theirs = times_of([self.forebeat, "sweep", cib]).cpu, self.reference(cib).cpu
            print_row(f"{name} 300: sweep, CPU, against one run", time_text(ours),
                      time_text(theirs), f"{ours / theirs:.1f}", "")

    def diff(self) -> None:
        """Each change is a new parameter, which restarts its resource."""
        cib = self.write("current", SHAPES["tickets"](400))

        def with_parameter(found: re.Match[str]) -> str:
            return found[0] + pairs("instance_attributes", f"{found[1]}-new", {"port": 1})

        def cost(changes: int) -> float:
            proposal = self.scratch / "proposal.xml"
            proposal.write_text(re.sub(r'<primitive id="((?:ip|app)\d+)"[^>]*>', with_parameter,
                                       cib.read_text(), count=changes))
            return times_of([self.forebeat, "diff", cib, proposal], 3).wall

        one, many = cost(1), cost(400)
        print_bound("tickets 400: diff of 400 changes, against one", time_text(many),
                    time_text(one), many / one, 10)

    def history(self) -> None:
        for build in (SHAPES["chain"], services):
            self.history_of(build.__name__, build(50))

    def history_of(self, name: str, cluster: Cluster) -> None:
        """A node is lost in every tenth input, and a recheck has saved each of the others."""
        folder = self.scratch / name
        folder.mkdir()
        crashed = cluster.xml()
        cluster.crashed.clear()
        texts = [crashed, *[cluster.xml()] * 9]

        def save(number: int) -> Path:
            date = f'execution-date="{1_800_000_000 + 900 * number}"'
            text = re.sub(r'execution-date="\d+"', date, texts[number % 10], count=1)
            file = folder / f"pe-input-{number}.bz2"
            file.write_bytes(bz2.compress(text.encode()))
            return file

        with ThreadPoolExecutor() as pool:
            files = list(pool.map(save, range(INPUTS)))
        turns = [(times_of([self.forebeat, "history", folder]).wall,
                  sum(self.reference(file).wall for file in files[:SAMPLE]) / SAMPLE)
                 for _ in range(TURNS)]
        ours, theirs = medians(turns)
        print_gain(f"{name} 50: history of {INPUTS} inputs, each", time_text(ours / INPUTS),
                   time_text(theirs), theirs * INPUTS / ours, 50)

    def audit(self) -> None:
        corpus: Path = self.options.corpus
        cibs = (sorted(corpus.glob("*/cib.xml")) or sorted(corpus.glob("*.xml")))[:FLEET]
        ours = times_of([self.forebeat, "audit", *cibs]).wall
        theirs = sum(self.reference(cib).wall for cib in cibs)
        print_gain(f"audit of {len(cibs)} clusters, against a run on each", time_text(ours),
                   time_text(theirs), theirs / ours, 1)

    def commands(self) -> None:
        """The wall time of each way in."""
        cibs = [self.options.small_cib, self.write("services 100", services(100))]
        print("\n| command | CLI | HTTP | gRPC |\n| --- | ---: | ---: | ---: |")
        with throughput.serving(str(self.forebeatd)) as (url, grpc_address):
            for cib, command in ((cib, command) for cib in cibs for command in COMMANDS):
                words: list[str | Path] = [self.forebeat, command, cib]
                posts = []
                for _ in range(5):
                    start = time.perf_counter()
                    throughput.fetch(f"{url}/v1/{command}", cib.read_bytes())
                    posts.append(time.perf_counter() - start)
                times = [times_of(words, 5).wall, sorted(posts)[2],
                         times_of([*words, "--server", grpc_address], 5).wall]
                cells = [f"{command} of {cib.stem}", *map(time_text, times)]
                print(f"| {' | '.join(cells)} |", flush=True)

    def run(self, parts: list[str]) -> None:
        for part in (self.sweep, self.diff, self.history, self.audit, self.commands):
            if part.__name__ in parts:
                part()
