"""Makes up a small cluster from a seed."""

import random
import xml.etree.ElementTree as ET
from collections.abc import Callable
from dataclasses import dataclass, field

# In seconds. A scenario in which failures expire has one failure, and then waits for this.
FAILURE_TIMEOUT = 25


@dataclass
class Cluster:
    nodes: list[str]
    remotes: list[str] = field(default_factory=list)
    services: list[str] = field(default_factory=list)  # What a constraint may name.
    movable: list[str] = field(default_factory=list)
    primitives: list[str] = field(default_factory=list)
    singles: list[str] = field(default_factory=list)  # Primitives in no group or clone.
    promotables: list[str] = field(default_factory=list)  # Their primitives.
    migratable: list[str] = field(default_factory=list)
    has_ticket: bool = False
    has_fencing: bool = True
    has_quorum_device: bool = False
    has_rule: bool = False  # One that reads the node attribute "link".
    failures_expire: bool = False
    cib: ET.Element = field(default_factory=lambda: ET.Element("cib"))


def add_pairs(owner: ET.Element, kind: str, pairs: dict[str, str]) -> None:
    if not pairs:
        return
    stem = f"{owner.get('id', owner.tag)}-{kind[:4]}"
    block = ET.SubElement(owner, kind, id=stem)
    for name, value in pairs.items():
        ET.SubElement(block, "nvpair", id=f"{stem}-{name}", name=name, value=value)


def add_operations(primitive: ET.Element, operations: list[dict[str, str]]) -> None:
    block = ET.SubElement(primitive, "operations")
    for number, operation in enumerate(operations):
        identity = {"id": f"{primitive.get('id')}-op{number}", "timeout": "30s", "interval": "0s"}
        ET.SubElement(block, "op", identity | operation)


class ClusterMaker:
    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        count = dice.choice([2, 3, 3, 3, 3, 4])
        self.cluster = Cluster([f"node{n}" for n in range(1, count + 1)])
        self.cluster.has_fencing = dice.random() < 0.85
        self.cluster.has_quorum_device = count < 4 and dice.random() < 0.12
        self.cluster.failures_expire = dice.random() < 0.07
        self.cluster.cib.attrib = {"validate-with": "pacemaker-3.9"}
        self.configuration = ET.SubElement(self.cluster.cib, "configuration")
        self.options, self.nodes, self.resources, self.constraints = (
            ET.SubElement(self.configuration, name)
            for name in ("crm_config", "nodes", "resources", "constraints")
        )

    def make(self) -> Cluster:
        for number, node in enumerate(self.cluster.nodes, 1):
            ET.SubElement(self.nodes, "node", id=str(number), uname=node)
        self.add_options()
        if self.cluster.has_fencing:
            if self.dice.random() < 0.3:
                self.add_remote("remote1")
            self.add_fence_devices()
        kinds: list[Callable[[str], None]] = [self.add_single, self.add_single, self.add_group]
        kinds += [self.add_clone, self.add_promotable]
        for name in self.dice.sample(["app", "db", "fs", "web"], self.dice.randint(2, 3)):
            self.dice.choice(kinds)(name)
        self.add_constraints()
        defaults = {"resource-stickiness": self.dice.choice(["0", "1", "1", "1000"])}
        if self.cluster.failures_expire:
            defaults["failure-timeout"] = f"{FAILURE_TIMEOUT}s"
        add_pairs(ET.SubElement(self.configuration, "rsc_defaults"), "meta_attributes", defaults)
        return self.cluster

    def sometimes(self, chance: float, name: str, *values: str) -> dict[str, str]:
        return {name: self.dice.choice(values)} if self.dice.random() < chance else {}

    def add_options(self) -> None:
        policies = ["freeze", "ignore", "demote", *["suicide"] * self.cluster.has_fencing]
        options = (
            {"stonith-enabled": str(self.cluster.has_fencing).lower()}
            | self.sometimes(0.3, "no-quorum-policy", *policies)
            | self.sometimes(0.15, "start-failure-is-fatal", "false")
            | self.sometimes(0.12, "shutdown-lock", "true")
            | {"stonith-max-attempts": self.dice.choice("23")}  # Ten would outlast the recorder.
        )
        if len(self.cluster.nodes) == 2:
            options["priority-fencing-delay"] = "8s"
        add_pairs(self.options, "cluster_property_set", options)

    def add_fence_devices(self) -> None:
        targets = self.cluster.nodes + self.cluster.remotes
        if self.dice.random() < 0.1:
            targets = self.dice.sample(targets, len(targets) - 1)
        names = ["ipmi", "pdu"] if self.dice.random() < 0.15 else ["fence"]
        for name in names:
            device = ET.SubElement(self.resources, "primitive", {"class": "stonith"}, id=name)
            device.set("type", f"fence_live_{name}")
            add_pairs(device, "instance_attributes", {"pcmk_host_list": ",".join(targets)})
            add_pairs(device, "meta_attributes", self.sometimes(0.1, "provides", "unfencing"))
            add_operations(device, [{"name": "monitor", "interval": "60s"}])
            if self.dice.random() < 0.2:
                place = {"rsc": name, "node": self.dice.choice(self.cluster.nodes)}
                self.constrain("rsc_location", place | {"score": "-INFINITY"})
        if len(names) > 1:
            topology = ET.SubElement(self.configuration, "fencing-topology")
            for index, devices in enumerate(self.dice.choice([names, [",".join(names)]]), 1):
                level = {"target-pattern": ".*", "index": str(index), "devices": devices}
                ET.SubElement(topology, "fencing-level", level, id=f"level-{index}")

    def add_remote(self, name: str) -> None:
        agent = {"class": "ocf", "provider": "pacemaker", "type": "remote"}
        remote = ET.SubElement(self.resources, "primitive", agent, id=name)
        add_pairs(remote, "instance_attributes", self.sometimes(0.3, "reconnect_interval", "20min"))
        monitor = {"name": "monitor", "interval": "2s", "timeout": "8s"}
        add_operations(remote, [monitor, {"name": "start", "timeout": "8s"}])
        self.cluster.remotes.append(name)

    def add_primitive(
        self, parent: ET.Element, name: str, meta: dict[str, str], roles: bool = False
    ) -> None:
        agent = {"class": "ocf", "provider": "live", "type": "Dummy"}
        primitive = ET.SubElement(parent, "primitive", agent, id=name)
        add_pairs(primitive, "instance_attributes", {"fixed": "a", "reloadable": "a"})
        meta = meta | self.sometimes(0.45, "migration-threshold", "1", "2", "3")
        add_pairs(primitive, "meta_attributes", meta)
        policies = ["ignore", "block", "stop", "standby", *["fence"] * self.cluster.has_fencing]
        operations = [
            {"name": "monitor", "interval": "3s"} | self.sometimes(0.25, "on-fail", *policies)
        ]
        if roles:
            operations[0]["role"] = "Unpromoted"
            promoted = {"name": "monitor", "interval": "2s", "role": "Promoted"}
            operations.append(promoted | self.sometimes(0.25, "on-fail", "demote"))
        if self.dice.random() < 0.12:
            operations.append({"name": "start", "on-fail": self.dice.choice(policies)})
        if self.dice.random() < 0.15:
            operations.append({"name": "stop", "on-fail": "block"})
        add_operations(primitive, operations)
        self.cluster.primitives.append(name)

    def add_single(self, name: str) -> None:
        migrates = self.sometimes(0.35, "allow-migrate", "true")
        several = self.sometimes(0.2, "multiple-active", "block", "stop_only", "stop_unexpected")
        priority = self.sometimes(0.5, "priority", "5", "10")
        self.add_primitive(self.resources, name, migrates | several | priority)
        self.cluster.migratable += [name] * bool(migrates)
        self.cluster.singles.append(name)
        self.cluster.services.append(name)
        self.cluster.movable.append(name)

    def add_group(self, name: str) -> None:
        group = ET.SubElement(self.resources, "group", id=name)
        for number in range(1, self.dice.randint(2, 3) + 1):
            self.add_primitive(group, f"{name}{number}", {})
        self.cluster.services.append(name)
        self.cluster.movable.append(name)

    def add_clone(self, name: str, promotable: bool = False) -> None:
        clone = ET.SubElement(self.resources, "clone", id=f"{name}-clone")
        meta = (
            ({"promotable": "true"} if promotable else {})
            | self.sometimes(0.6, "interleave", "true")
            | self.sometimes(0.3, "notify", "true")
            | self.sometimes(0.25, "clone-max", "2")
        )
        add_pairs(clone, "meta_attributes", meta)
        if not promotable and self.dice.random() < 0.25:
            group = ET.SubElement(clone, "group", id=name)
            for number in (1, 2):
                self.add_primitive(group, f"{name}{number}", {})
        else:
            self.add_primitive(clone, name, {}, promotable)
        self.cluster.services.append(f"{name}-clone")

    def add_promotable(self, name: str) -> None:
        self.add_clone(name, promotable=True)
        self.cluster.promotables.append(name)

    def constrain(self, kind: str, attributes: dict[str, str]) -> ET.Element:
        return ET.SubElement(self.constraints, kind, attributes, id=f"c{len(self.constraints) + 1}")

    def add_rule(self) -> None:
        location = self.constrain("rsc_location", {"rsc": self.dice.choice(self.cluster.services)})
        rule = ET.SubElement(location, "rule", id="link-rule", score="-INFINITY")
        test = {"attribute": "link", "operation": "eq", "value": "down"}
        ET.SubElement(rule, "expression", test, id="link-is-down")
        self.cluster.has_rule = True

    def add_constraints(self) -> None:
        cluster = self.cluster
        for service in cluster.movable:
            for rank, node in enumerate(self.dice.sample(cluster.nodes + cluster.remotes, 2), 1):
                self.constrain("rsc_location", {"rsc": service, "node": node, "score": f"{rank}0"})
        for first, then in zip(cluster.services, cluster.services[1:], strict=False):
            has_roles = first.removesuffix("-clone") in cluster.promotables
            if self.dice.random() < 0.55:
                action = {"first-action": "promote", "then-action": "start"} if has_roles else {}
                self.constrain("rsc_order", {"first": first, "then": then} | action)
            if self.dice.random() < 0.5 and then in cluster.movable:
                score = self.dice.choice(["INFINITY", "INFINITY", "INFINITY", "-INFINITY", "500"])
                role = {"with-rsc-role": "Promoted"} if has_roles else {}
                ends = {"rsc": then, "with-rsc": first}
                self.constrain("rsc_colocation", ends | {"score": score} | role)
        if self.dice.random() < 0.15:
            self.add_rule()
        if self.dice.random() < 0.15:
            policies = ["stop", "freeze", "demote", *["fence"] * cluster.has_fencing]
            policy = self.dice.choice(policies)
            needs = {"rsc": self.dice.choice(cluster.services), "ticket": "site"}
            self.constrain("rsc_ticket", needs | {"loss-policy": policy})
            cluster.has_ticket = True
