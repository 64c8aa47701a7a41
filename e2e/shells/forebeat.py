"""Asks the forebeat program, and reduces its answers to what can be compared."""

import json
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path
from typing import Any

Answer = dict[str, Any]

SETS = {"meta_attributes", "instance_attributes", "utilization", "cluster_property_set"}
NAMED_BY_ID = {"primitive", "group", "clone", "bundle", "tag", "obj_ref", "resource_ref"}
DEFAULTS = {
    ("boolean-op", "and"),
    ("rsc-role", "Started"),
    ("with-rsc-role", "Started"),
    ("role", "Started"),
    ("sequential", "true"),
}


class Refused(Exception):
    pass


class Forebeat:
    def __init__(self, program: Path, scratch: Path) -> None:
        self.program = program
        self.scratch = scratch

    def file(self, name: str, text: str) -> str:
        (self.scratch / name).write_text(text)
        return str(self.scratch / name)

    def ask(self, *arguments: str) -> Answer:
        command = [str(self.program), *arguments, "--format", "json"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode > 1:
            raise Refused(done.stderr.strip())
        answer: Answer = json.loads(done.stdout)
        return answer

    def started(self, cib: str) -> str:
        """The CIB with a status. One that has none is started from cold."""
        if "<status/>" not in cib:
            return cib
        saved = self.scratch / "saved.xml"
        self.ask("plan", self.file("cib.xml", cib), "--save-cib", str(saved))
        return saved.read_text()

    def plan(self, cib: str, *flags: str) -> tuple[object, list[str]]:
        """What happens to each resource, and the configuration at the end."""
        saved = self.scratch / "saved.xml"
        answer = self.ask("plan", self.file("cib.xml", cib), *flags, "--save-cib", str(saved))
        # One that is deleted is listed only if it ran, and one that is regrouped has a new parent.
        outcome = {
            effect["resource"]: (effect.get("kind"), effect.get("after"))
            for effect in answer.get("effects", [])
            if effect.get("before") or effect.get("after")
        }
        return outcome, settings_of(saved.read_text())


def settings_of(cib: str) -> list[str]:
    """A line for each element of the configuration, without the ids that tools make up."""
    lines: list[str] = []

    def visit(element: ET.Element, path: str) -> None:
        attributes = sorted(
            item
            for item in element.attrib.items()
            if item not in DEFAULTS and (item[0] != "id" or element.tag in NAMED_BY_ID)
        )
        here = f"{path}/{element.tag}" + "".join(f" {name}={value}" for name, value in attributes)
        if attributes and element.tag not in SETS:
            lines.append(here)
        for child in element:
            visit(child, here)
        if element.tag in ("group", "resource_set"):
            members = [child.get("id") for child in element if child.tag in NAMED_BY_ID]
            lines.append(f"{here}: {members}")

    for section in ET.fromstring(cib).iterfind("configuration/*"):
        visit(section, "")
    return sorted(lines)
