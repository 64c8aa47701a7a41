#!/usr/bin/env python3
"""Records random scenarios on a real cluster, one folder for each seed.

  record.py --forebeat PROGRAM --recorder PROGRAM --seeds 1 30 FOLDER

The recorder is called as `PROGRAM record CIB SCENARIO FOLDER`, and plays the scenario on a running
Pacemaker. Forebeat is asked only where things run, so that each step names something that is
there. A seed that already has a folder is skipped, so several of these can share a range.
"""

import argparse
import json
import random
import shutil
import subprocess
import tempfile
import xml.etree.ElementTree as ET
from collections.abc import Callable
from functools import partial
from pathlib import Path

from clusters import ClusterMaker
from stories import Placement, State, Step, Storyteller, opening_steps, scenario_text

NOTHING = State({}, [], [])


def predict(forebeat: Path, steps: list[Step], work: Path) -> State | None:
    """None if the cluster does not come to rest."""
    scenario = work / "so-far.yaml"
    scenario.write_text(scenario_text([step for step in steps if "revive" not in step]))
    command = [str(forebeat), "plan", str(work / "cib.xml"), "--scenario", str(scenario)]
    run = subprocess.run([*command, "--format", "json"], capture_output=True, check=False)
    plan = json.loads(run.stdout) if run.returncode in (0, 1) else {}
    if plan.get("ending") not in ("ENDING_QUIET", "ENDING_STUCK"):
        return None
    placement: Placement = {}
    for resource in plan["after"]["resources"]:
        for node in resource.get("nodes", []) if not resource.get("failed") else ():
            placement.setdefault(resource["configuredId"], {})[node] = resource["role"]
    nodes = plan["after"]["nodes"]
    online = [node["name"] for node in nodes if node.get("online")]
    return State(placement, online, [node["name"] for node in nodes if not node.get("online")])


def tell(teller: Storyteller, before: list[Step],
         ask: Callable[[list[Step]], State | None]) -> list[Step]:
    """The steps that follow `before`. They end early if the cluster would not come to rest."""
    if teller.cluster.failures_expire:
        return teller.expiry(ask(before) or NOTHING)
    steps: list[Step] = []
    for _ in range(teller.dice.randint(3, 5)):
        state = ask(before + steps)
        if state is None and not teller.is_split:
            break
        state = state or NOTHING
        has_member = set(state.online) & set(teller.cluster.nodes) or teller.is_split
        if step := teller.next_step(state) if has_member else teller.bring_back(state):
            steps.append(step)
    return steps


def invent(seed: int, forebeat: Path, work: Path) -> list[str]:
    """Writes cib.xml, scenario.yaml and perhaps setup.yaml, and returns the recorder's options."""
    dice = random.Random(seed)
    cluster = ClusterMaker(dice).make()
    ET.ElementTree(cluster.cib).write(work / "cib.xml")
    options = ["--dc", dice.choice(cluster.nodes), *["--qdevice"] * cluster.has_quorum_device]
    ask = partial(predict, forebeat, work=work)
    teller = Storyteller(dice, cluster)
    opening = opening_steps(cluster)
    before = opening
    if not cluster.failures_expire and dice.random() < 0.3:
        before = [*opening, teller.prelude(ask(opening) or NOTHING)]
        (work / "setup.yaml").write_text(scenario_text(before))
        options += ["--setup", str(work / "setup.yaml")]
        opening = [step for step in opening if "ticket_grant" not in step]
    (work / "scenario.yaml").write_text(scenario_text(opening + tell(teller, before, ask)))
    return options


def record(seed: int, arguments: argparse.Namespace) -> None:
    case = arguments.folder / f"seed-{seed}"
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        options = invent(seed, arguments.forebeat, work)
        if case.exists():
            return
        options += ["--suite", arguments.suite]
        files = [work / "cib.xml", work / "scenario.yaml", case]
        command = [arguments.recorder, "record", *files, *options, "--patience", "150", "--logs"]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        shutil.copy(work / "cib.xml", case)
        (case / "recorder.log").write_text(run.stderr)
    print(case.name, "recorded" if run.returncode == 0 else "could not be played", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--forebeat", type=Path, required=True)
    parser.add_argument("--recorder", type=Path, required=True)
    parser.add_argument("--seeds", type=int, nargs=2, required=True, metavar=("FIRST", "LAST"))
    parser.add_argument("--suite", default="forky", help="the Debian release to record on")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    for seed in range(arguments.seeds[0], arguments.seeds[1] + 1):
        if not (arguments.folder / f"seed-{seed}").exists():
            record(seed, arguments)


if __name__ == "__main__":
    main()
