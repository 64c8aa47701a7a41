"""Decides whether two programs gave the same answer."""

import hashlib
import xml.etree.ElementTree as ET
from pathlib import Path

# Action ids are arbitrary, and the feature set differs between releases of Pacemaker 3.0.
IGNORED = {"id": {"synapse", "rsc_op", "pseudo_event", "crm_event"},
           "crm_feature_set": {"attributes"}}


def same_report(first: Path, second: Path) -> bool:
    """The same lines. Actions that do not wait for each other may be executed in any order."""
    return sorted(first.read_text().splitlines()) == sorted(second.read_text().splitlines())


def same_graph(first: Path, second: Path) -> bool:
    """The same actions, attributes and triggers, in any order."""
    return _synapses(first) == _synapses(second)


def _synapses(graph: Path) -> list[bytes]:
    digests = []
    for _, element in ET.iterparse(graph):
        if element.tag == "synapse":
            digests.append(hashlib.sha256(_describe(element).encode()).digest())
            element.clear()
    return sorted(digests)


def _describe(element: ET.Element) -> str:
    attributes = sorted((name, value) for name, value in element.attrib.items()
                        if element.tag not in IGNORED.get(name, ()))
    return f"{element.tag}{attributes}({','.join(sorted(map(_describe, element)))})"
