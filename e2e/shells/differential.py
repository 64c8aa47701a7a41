#!/usr/bin/env python3
"""Compares Forebeat's reading and writing of pcs and crm text with the real tools.

printed   Each tool prints each CIB. Laid over that CIB, the text must change nothing that runs.
changes   Random commands must have the same outcome as when the real tool applies them to a file.
commands  What --commands prints must be accepted, and have the outcome that was predicted.

It exits 1 if anything differs.
"""

import argparse
import random
import re
import shlex
import sys
import tempfile
from collections import Counter
from pathlib import Path

from changes import random_commands, random_flags
from forebeat import Forebeat, Refused
from printing import print_job, reload_job
from real_tools import Job, RealTools, Result

DIFFERS = "DIFFERS"


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()

    def add(self, verdict: str, case: str, detail: object = "") -> None:
        self.counts[verdict] += 1
        if detail:
            print(f"{verdict}: {case}\n  {detail}", flush=True)


def compare(forebeat: Forebeat, cib: str, flags: list[str], real: Result) -> tuple[str, str]:
    """Holds the plan with these flags to the plan of the CIB that the real tool left."""
    try:
        outcome, settings = forebeat.plan(cib, *flags)
    except Refused as refusal:
        return (DIFFERS, str(refusal)) if real.succeeded else ("refused by both", "")
    if not real.succeeded:
        return "refused by the tool alone", real.stderr.strip()[-300:]
    real_outcome, real_settings = forebeat.plan(real.cib)
    difference = str(sorted(set(settings) ^ set(real_settings)))
    if outcome != real_outcome:
        return DIFFERS, difference
    return ("the same", "") if settings == real_settings else ("the same outcome", difference)


def job_for(cib: str, command: str) -> Job:
    if command.startswith(("pcs ", "crm ")):
        # Where crm asks a question, this answers yes.
        return Job(cib, re.sub("^crm (?=configure|resource stop web)", "crm --force ", command))
    return Job(cib, f"echo {shlex.quote(command)} >text; crm -F configure load update text")


def check_changes(forebeat: Forebeat, tools: RealTools, cib: str, count: int, seed: int) -> Tally:
    tally = Tally()
    commands = random_commands(count, seed)
    for command, real in zip(commands, tools.run([job_for(cib, each) for each in commands])):
        if real is None:
            continue
        # The real pcs works on a file, where it does not wait for the cluster.
        text = re.sub("^pcs", "pcs -f cib.xml", command)
        flags = ["--pcs" if command.startswith("pcs ") else "--crm", forebeat.file("change", text)]
        verdict, detail = compare(forebeat, cib, flags, real)
        tally.add(verdict, command, detail)
    return tally


def check_commands(forebeat: Forebeat, tools: RealTools, cib: str, count: int, seed: int) -> Tally:
    tally = Tally()
    cases = []
    for number, flags in enumerate(random_flags(count, seed)):
        tool = ("pcs", "crm")[number % 2]
        path = forebeat.file("cib.xml", cib)
        try:
            answer = forebeat.ask("plan", path, *flags, "--commands", tool)
        except Refused:
            tally.add("refused by Forebeat", str(flags))
            continue
        lines = [line for step in answer["commands"] for line in step.get("commands", [])]
        cases.append((flags, "\n".join(lines)))
    for (flags, text), real in zip(cases, tools.run([Job(cib, text) for _, text in cases])):
        # crm's standby does nothing, and succeeds, unless it can log in to the node.
        if real is not None and "unreachable via SSH" in real.stdout + real.stderr:
            tally.add("needs a running cluster", text)
        elif real is not None:
            verdict, detail = compare(forebeat, cib, flags, real)
            tally.add(verdict if real.succeeded else DIFFERS, f"{flags} as {text}", detail)
    return tally


def judge_printed(
    forebeat: Forebeat, tools: RealTools, tool: str, path: Path, printed: Result
) -> tuple[str, str]:
    # pcs says what it leaves out, and crm masks passwords.
    has_gaps = re.search("not supported|omitted", printed.stderr) or '"******"' in printed.stdout
    if not printed.succeeded or not printed.stdout.strip() or has_gaps:
        return "not printed whole", ""
    try:
        answer = forebeat.ask("diff", str(path), forebeat.file("text", printed.stdout))
        if not answer.get("effects"):
            return ("schedules the same" if answer.get("changes") else "reads back exactly"), ""
        problem = answer["summary"]
    except Refused as refusal:
        problem = str(refusal)
    # The fault is the tool's if it does no better with its own text.
    (reloaded,) = tools.run([reload_job(tool, path.read_text(), printed.stdout)])
    if reloaded is None:
        return "differs, and not yet read back by the tool", problem
    if not reloaded.succeeded:
        return "not printed faithfully", ""
    own = forebeat.ask("diff", str(path), forebeat.file("reloaded.xml", reloaded.cib))
    return ("not printed faithfully", "") if own.get("effects") else (DIFFERS, problem)


def check_printed(forebeat: Forebeat, tools: RealTools, cibs: list[Path], pcs_every: int) -> Tally:
    tally = Tally()
    cases = [
        (tool, path)
        for number, path in enumerate(cibs)
        for tool in (("crm", "pcs") if number % pcs_every == 0 else ("crm",))
    ]
    results = tools.run([print_job(tool, path.read_text()) for tool, path in cases])
    for (tool, path), printed in zip(cases, results):
        if printed is not None:
            verdict, detail = judge_printed(forebeat, tools, tool, path, printed)
            label = verdict if verdict == DIFFERS else f"{tool}: {verdict}"
            tally.add(label, f"{tool} {path}", detail)
    return tally


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("check", choices=["printed", "changes", "commands"])
    parser.add_argument("cibs", nargs="*", type=Path, help="for printed")
    parser.add_argument("--cluster", type=Path, default=Path(__file__).parent / "cluster.xml",
                        help="for changes and commands; shared_sets.xml is the other")
    parser.add_argument("--forebeat", type=Path, default=Path("bazel-bin/clients/cli/forebeat"))
    parser.add_argument("--wrapper", default="", help="runs a command where pcs and crm are")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/forebeat/shells")
    parser.add_argument("--cached-only", action="store_true", help="run neither tool")
    parser.add_argument("--count", type=int, default=300, help="of changes, or at most of CIBs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pcs-every", type=int, default=1, help="let pcs print every Nth CIB")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    tools = RealTools(shlex.split(options.wrapper), options.cache, options.cached_only)
    with tempfile.TemporaryDirectory() as scratch:
        forebeat = Forebeat(options.forebeat, Path(scratch))
        if options.check == "printed":
            cibs = sorted(options.cibs, key=str)
            random.Random(options.seed).shuffle(cibs)
            tally = check_printed(forebeat, tools, cibs[: options.count], options.pcs_every)
        else:
            check = check_changes if options.check == "changes" else check_commands
            cib = forebeat.started(options.cluster.read_text())
            tally = check(forebeat, tools, cib, options.count, options.seed)
    for verdict, count in sorted(tally.counts.items()):
        print(f"{count:5} {verdict}")
    return 1 if tally.counts[DIFFERS] else 0


if __name__ == "__main__":
    sys.exit(main())
