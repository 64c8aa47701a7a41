"""Measures Forebeat beside crm_simulate, checks that their answers agree, and prints the ratios.

It exits 1 if an answer differs. A missed target is only marked, since timings vary.
"""

import argparse
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from dataclasses import dataclass
from pathlib import Path

import throughput
from analyses import Analyses
from answers import same_graph, same_report
from measure import Cost, Limits, Program, costs_in_turn
from shapes import SHAPES
from table import memory_text, print_bound, print_gain, print_row, time_text
from workloads import WORKLOADS, Workload, bundles

BUILT = Path(__file__).resolve().parents[2] / "bazel-bin"
PARTS = ["small", "base", "large", "execute", "shapes", "profile", "http", "sweep", "diff",
         "history", "audit", "commands"]
TURNS = 10  # That the two programs take in the parts profile and http.


@dataclass(frozen=True)
class Comparison:
    ours: Cost
    theirs: Cost
    output_bytes: int


def print_speedup(measure: str, run: Comparison, least: float) -> None:
    print_gain(measure, time_text(run.ours.seconds), time_text(run.theirs.seconds),
               run.theirs.seconds / run.ours.seconds, least, not run.theirs.finished)


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.limits = Limits(options.time_limit, options.memory_limit)
        self.ours: list[str] = shlex.split(options.simulate)
        self.theirs: list[str] = [options.reference]
        self.agreed: list[str] = []
        self.differed: list[str] = []

    def write(self, workload: Workload, size: int) -> Path:
        cib = self.scratch / f"{workload.name} {size}.xml"
        cib.write_text(workload.build(size).xml())
        return cib

    def program(self, name: str, command: list[str], cib: Path, mode: str) -> Program:
        graph = self.scratch / f"{name}.graph"
        return Program([*command, "-x", str(cib), mode, "-G", str(graph)],
                       self.scratch / f"{name}.txt", [graph])

    def note_agreement(self, name: str, same: bool) -> None:
        (self.agreed if same else self.differed).append(name)

    def compare(self, cib: Path, mode: str = "-R") -> Comparison:
        ours = self.program("ours", self.ours, cib, mode)
        theirs = self.program("theirs", self.theirs, cib, mode)
        our_cost, their_cost = costs_in_turn(ours, theirs, self.limits)
        if their_cost.finished:
            self.note_agreement(f"{cib.stem} {mode}", same_report(ours.stdout, theirs.stdout)
                                and same_graph(ours.outputs[-1], theirs.outputs[-1]))
        return Comparison(our_cost, their_cost, sum(out.stat().st_size for out in ours.outputs))

    def base(self, workload: Workload) -> Comparison:
        cib = self.write(workload, workload.size)
        run = self.compare(cib)
        print_speedup(f"{cib.stem}: time", run, 25 if workload.table_entries else 35)
        if workload.table_entries:
            return run
        print_gain(f"{cib.stem}: peak memory", memory_text(run.ours), memory_text(run.theirs),
                   run.theirs.megabytes / run.ours.megabytes, 5, not run.theirs.finished)
        return run

    def large(self, workload: Workload, base: Comparison) -> None:
        cib = self.write(workload, workload.size * 10)
        run = self.compare(cib)
        print_speedup(f"{cib.stem}: time", run, 150)
        most_time, most_memory = 15.0, 12.0
        if entries := workload.table_entries:
            most_time = most_memory = 1.5 * (run.output_bytes + entries(workload.size * 10)) / (
                base.output_bytes + entries(workload.size))
        tenth, whole = costs_in_turn(
            self.program("tenth", self.ours, self.write(workload, workload.size), "-R"),
            self.program("ours", self.ours, cib, "-R"), self.limits)
        cib.unlink()
        print_bound(f"{cib.stem}: time, against a tenth", time_text(whole.seconds),
                    time_text(tenth.seconds), whole.seconds / tenth.seconds, most_time)
        print_bound(f"{cib.stem}: memory, against a tenth", memory_text(whole),
                    memory_text(tenth), whole.megabytes / tenth.megabytes, most_memory)

    def execute(self, workload: Workload) -> None:
        cib = self.write(workload, workload.size)
        print_speedup(f"{cib.stem}: time with -S", self.compare(cib, "-S"), 100)

    def small(self, cib: Path) -> None:
        print_speedup(f"{cib.name}: time", self.compare(cib), 25)

    def shape(self, name: str) -> None:
        shape = Workload(SHAPES[name], 100)
        for size in (100, 1000):
            print_speedup(f"{name} {size}: time", self.compare(self.write(shape, size)), 20)
        if name in ("group", "chain"):
            tenth, whole = costs_in_turn(
                self.program("tenth", self.ours, self.write(shape, 1000), "-R"),
                self.program("ours", self.ours, self.write(shape, 10000), "-R"), self.limits)
            print_bound(f"{name} 10000: time, against a tenth", time_text(whole.seconds),
                        time_text(tenth.seconds), whole.seconds / tenth.seconds, 15)

    def timings(self, command: list[str], folder: Path) -> dict[str, float]:
        printed = subprocess.run(
            [*command, "--profile", str(folder), "--repeat", str(self.options.repeat),
             "--output-as=xml"], capture_output=True, check=True).stdout
        return {timing.attrib["file"]: float(timing.attrib["duration"])
                for timing in ET.fromstring(printed).iter("timing")}

    def profile(self, corpus: Path) -> None:
        folders = [self.scratch / f"profile {turn}" for turn in range(TURNS)]
        for number, cib in enumerate(sorted(corpus.glob("*/cib.xml")) or corpus.glob("*.xml")):
            folders[number % TURNS].mkdir(exist_ok=True)
            shutil.copyfile(cib, folders[number % TURNS] / f"{number}.xml")
        ours: dict[str, float] = {}
        theirs: dict[str, float] = {}
        for folder in filter(Path.exists, folders):
            ours |= self.timings(self.ours, folder)
            theirs |= self.timings(self.theirs, folder)
        our_total, their_total = sum(ours[case] for case in theirs), sum(theirs.values())
        print_gain(f"--profile: total of {len(theirs)} cases", time_text(our_total),
                   time_text(their_total), their_total / our_total, 20)
        worst = min(theirs, key=lambda case: theirs[case] / ours[case])
        print_gain("--profile: the case that gains least", time_text(ours[worst]),
                   time_text(theirs[worst]), theirs[worst] / ours[worst], 1)

    def http(self, cib: Path) -> None:
        our_graph, their_graph = self.scratch / "served.graph", self.scratch / "started.graph"
        command = [*self.theirs, "-x", str(cib), "-R", "-G"]
        subprocess.run([*command, str(their_graph)], capture_output=True, check=True)
        with throughput.serving(str(BUILT / "service/forebeatd")) as (url, _):
            schedule = f"{url}/v1/schedule"
            our_graph.write_bytes(throughput.fetch(f"{schedule}?format=xml", cib.read_bytes()))
            self.note_agreement("HTTP", same_graph(our_graph, their_graph))
            turns = [(throughput.load_service(schedule, cib, 3, self.scratch),
                      throughput.starts_per_second([*command, str(their_graph)], 3))
                     for _ in range(TURNS)]
        load = throughput.median_load([load for load, _ in turns])
        started = statistics.median(starts for _, starts in turns)
        print_gain("HTTP Schedule: requests a second", f"{load.per_second:.0f}", f"{started:.1f}",
                   load.per_second / started, 100)
        print_bound("HTTP Schedule: p99, against the median", f"{load.p99_ms:.2f} ms",
                    f"{load.median_ms:.2f} ms", load.p99_ms / load.median_ms, 3)

    def run(self) -> int:
        parts = self.options.parts
        print_row("measure", "Forebeat", "against", "ratio", "target")
        print_row("---", "---:", "---:", "---:", "---")
        if "small" in parts:
            self.small(self.options.small_cib)
        for workload in WORKLOADS:
            if workload.name not in self.options.workloads:
                continue
            if "base" in parts or "large" in parts:
                small = self.base(workload)
                if "large" in parts:
                    self.large(workload, small)
            if "execute" in parts and workload.build is bundles:
                self.execute(workload)
        for name in SHAPES if "shapes" in parts else []:
            if name in self.options.workloads:
                self.shape(name)
        if "profile" in parts:
            self.profile(self.options.corpus)
        if "http" in parts:
            self.http(self.options.http_cib)
        Analyses(BUILT, self.options, self.scratch).run(parts)
        print(f"\nThe same answer: {', '.join(self.agreed) or 'none was compared'}")
        if self.differed:
            print(f"A DIFFERENT ANSWER: {', '.join(self.differed)}")
        return 1 if self.differed else 0


def parse_options() -> argparse.Namespace:
    examples = BUILT.parent / "examples"
    names = [workload.name for workload in WORKLOADS] + list(SHAPES)
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("--reference", default="crm_simulate", metavar="PATH",
        help="Pacemaker's crm_simulate (default: the one on PATH)")
    add("--simulate", default=shlex.join([str(BUILT / "clients/cli/forebeat"), "simulate"]),
        metavar="COMMAND", help="the Forebeat to measure (default: the one just built)")
    add("--parts", nargs="+", choices=PARTS, default=PARTS, help="what to measure (default: all)")
    add("--workloads", nargs="+", choices=names, default=names, help="(default: all)")
    add("--time-limit", type=float, default=200, metavar="SECONDS",
        help="stop any one run after this long (default: %(default)s)")
    add("--memory-limit", type=float, default=4, metavar="GB",
        help="address space for any one run (default: %(default)s)")
    add("--corpus", type=Path, default=examples, metavar="DIR",
        help="the */cib.xml or *.xml files for profile and audit (default: examples/)")
    add("--repeat", type=int, default=10, metavar="N",
        help="schedulings of each of those (default: %(default)s)")
    add("--small-cib", type=Path, default=examples / "postgres.xml", metavar="FILE",
        help="a cluster of ordinary size (default: examples/postgres.xml)")
    add("--http-cib", type=Path, default=examples / "postgres.xml", metavar="FILE",
        help="the body of each HTTP request (default: examples/postgres.xml)")
    options = parser.parse_args()
    if not shutil.which(options.reference):
        parser.error(f"{options.reference} is not a program; name Pacemaker's with --reference")
    return options


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        return Bench(options, Path(scratch)).run()


if __name__ == "__main__":
    sys.exit(main())
