"""The commands with which each tool prints a whole configuration."""

import re
import shlex
import xml.etree.ElementTree as ET

from real_tools import Job

# Each takes a second to run, so it is left out where the CIB has nothing for it to print.
PCS_PRINTERS = {
    "property config": r"<cluster_property_set",
    "resource defaults config --all": r"<rsc_defaults>",
    "resource op defaults config --all": r"<op_defaults>",
    "stonith config": r"<primitive[^>]*class=\"stonith\"",
    "resource config": r"<resources>",
    "stonith level config": r"<fencing-level",
    "tag config": r"<tag ",
    "constraint config --all": r"<constraints>",
    "node attribute": r"(?s)<nodes>.*<instance_attributes.*</nodes>",
    "node utilization": r"(?s)<nodes>.*<utilization.*</nodes>",
}


def print_job(tool: str, cib: str) -> Job:
    if tool == "crm":
        return Job(cib, "crm configure show")
    commands = [
        f"pcs {printer} --output-format=cmd"
        for printer, pattern in PCS_PRINTERS.items()
        if re.search(pattern, cib)
    ]
    return Job(cib, "\n".join(commands))


def reload_job(tool: str, cib: str, text: str) -> Job:
    """Lets the tool read its own text into the CIB, once that holds no more than its nodes."""
    root = ET.fromstring(cib)
    for section in root.iterfind("configuration/*"):
        if section.tag != "nodes":
            section.clear()
    empty = ET.tostring(root, encoding="unicode")
    if tool == "pcs":
        return Job(empty, text)
    return Job(empty, f"echo {shlex.quote(text)} >text; crm -F configure load update text")
