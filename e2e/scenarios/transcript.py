#!/usr/bin/env python3
"""Plays scenarios with a program that takes crm_simulate's flags.

A scenario is a CIB whose opening comment has one line `step: FLAGS` for each transition. Each step
starts from the CIB that the previous one left. To record Pacemaker's answers beside the scenarios:

    e2e/scenarios/transcript.py /usr/sbin/crm_simulate e2e/scenarios/*.xml
"""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path

# Ids are arbitrary, and the feature set differs between releases of Pacemaker 3.0.
IGNORED = {"id", "crm_feature_set"}


def transcript(command: list[str], scenario: Path) -> str:
    """The report, graph and dot file of every step."""
    lines: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        cib, graph, dot = (Path(folder, name) for name in ("cib.xml", "graph.xml", "graph.dot"))
        shutil.copyfile(scenario, cib)
        for flags in re.findall(r"^  step:(.*)$", scenario.read_text(), re.MULTILINE):
            files = ["-x", str(cib), "-G", str(graph), "-D", str(dot)]
            report = subprocess.run([*command, *files, "-sX", *shlex.split(flags)],
                                    check=True, capture_output=True, text=True).stdout
            lines += [f"=== step:{flags}", *_without_wall_clock(report).splitlines()]
            lines += ["--- graph", *sorted(map(_describe, ET.parse(graph).iter("action_set")))]
            lines += ["--- dot", *sorted(set(dot.read_text().splitlines()[1:-1]))]
    return "\n".join(lines) + "\n"


def _without_wall_clock(report: str) -> str:
    return re.sub(r"(last-failure-\S+)=\d+", r"\1=NOW", report)


def _describe(action_set: ET.Element) -> str:
    return " ".join(f"{name}={value}" for element in action_set.iter()
                    for name, value in element.attrib.items() if name not in IGNORED)


if __name__ == "__main__":
    for path in map(Path, sys.argv[2:]):
        path.with_suffix(".txt").write_text(transcript([sys.argv[1]], path))
