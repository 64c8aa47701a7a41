"""Makes up small clusters, and scenarios for them, from a seed.

Each step of a scenario makes one change, because a real cluster reacts to the first of two before
the second is made. Operations that are to fail are declared beside that change.
"""

import random
import xml.etree.ElementTree as ET
from collections.abc import Callable
from dataclasses import dataclass, field

Step = dict[str, str]
# Each primitive that runs, with its role on each node.
Placement = dict[str, dict[str, str]]


@dataclass
class Cluster:
    nodes: list[str]
    remotes: list[str] = field(default_factory=list)
    services: list[str] = field(default_factory=list)  # What a constraint may name.
    movable: list[str] = field(default_factory=list)
    primitives: list[str] = field(default_factory=list)
    promotables: list[str] = field(default_factory=list)  # Their primitives.
    migratable: list[str] = field(default_factory=list)
    has_ticket: bool = False
    has_fencing: bool = True
    cib: ET.Element = field(default_factory=lambda: ET.Element("cib"))


@dataclass
class State:
    """How a scenario has left the cluster so far, as far as choosing its next step needs."""

    placement: Placement
    online: list[str]
    offline: list[str]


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
        stickiness = {"resource-stickiness": self.dice.choice(["0", "1", "1", "1000"])}
        add_pairs(ET.SubElement(self.configuration, "rsc_defaults"), "meta_attributes", stickiness)
        return self.cluster

    def sometimes(self, chance: float, name: str, *values: str) -> dict[str, str]:
        return {name: self.dice.choice(values)} if self.dice.random() < chance else {}

    def add_options(self) -> None:
        policies = ["freeze", "ignore", "demote", *["fence"] * self.cluster.has_fencing]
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
        if len(names) > 1:
            topology = ET.SubElement(self.configuration, "fencing-topology")
            for index, name in enumerate(names, 1):
                level = {"target-pattern": ".*", "index": str(index), "devices": name}
                ET.SubElement(topology, "fencing-level", level, id=f"level-{name}")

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
        self.add_primitive(clone, name, {}, promotable)
        self.cluster.services.append(f"{name}-clone")

    def add_promotable(self, name: str) -> None:
        self.add_clone(name, promotable=True)
        self.cluster.promotables.append(name)

    def constrain(self, kind: str, attributes: dict[str, str]) -> None:
        ET.SubElement(self.constraints, kind, attributes, id=f"c{len(self.constraints) + 1}")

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
        if self.dice.random() < 0.12:
            policy = self.dice.choice(["stop", "freeze", *["fence"] * cluster.has_fencing])
            needs = {"rsc": self.dice.choice(cluster.services), "ticket": "site"}
            self.constrain("rsc_ticket", needs | {"loss-policy": policy})
            cluster.has_ticket = True


class Storyteller:
    """Each move gives the next step, or an empty one if it does not suit the cluster as it is."""

    def __init__(self, dice: random.Random, cluster: Cluster) -> None:
        self.dice = dice
        self.cluster = cluster
        self.undoing: list[Step] = []  # What an administrator would do about earlier steps.
        self.is_split = False

    def next_step(self, state: State) -> Step:
        moves: list[Callable[[State], Step]] = [
            *[self.kill, self.edit, self.edit, self.remove_node] * 3,
            *[self.undo, self.bring_back] * 5,
            self.break_monitor,
            self.split,
        ]
        for _ in range(100):
            if step := (self.undo if self.is_split else self.dice.choice(moves))(state):
                return step
        return {}

    def instance(self, state: State) -> tuple[str, str] | None:
        running = [
            (name, node)
            for name in self.cluster.primitives
            for node in state.placement.get(name, {})
            if node in state.online
        ]
        return self.dice.choice(running) if running else None

    def mishap(self, name: str, state: State) -> Step:
        """Half of the time, an operation of the primitive that is to fail from now on."""
        operations = ["start", "start", "stop"]
        operations += ["promote", "promote", "demote"] * (name in self.cluster.promotables)
        operations += ["migrate_to", "migrate_from"] * 2 * (name in self.cluster.migratable)
        operation = self.dice.choice(operations)
        places = state.online
        if operation in ("stop", "demote", "migrate_to"):
            places = list(state.placement.get(name, {}))
        if self.dice.random() < 0.5 or not places:
            return {}
        self.undoing.append({"cleanup": name})
        code = self.dice.choice(["", "", "", "", "=5", "=6"])
        return {"op_fail": f"{name}:{operation}@{self.dice.choice(places)}{code}"}

    def kill(self, state: State) -> Step:
        if not (instance := self.instance(state)):
            return {}
        self.undoing.append({"cleanup": instance[0]})
        return {"resource_fail": "@".join(instance)} | self.mishap(instance[0], state)

    def break_monitor(self, state: State) -> Step:
        if not (instance := self.instance(state)):
            return {}
        return {"op_fail": f"{instance[0]}:monitor@{instance[1]}={self.dice.choice('1257')}"}

    def edit(self, state: State) -> Step:
        if not (instance := self.instance(state)):
            return {}
        name, node = instance
        service = next(each for each in self.cluster.services if each.startswith(name[:2]))
        paused = self.dice.choice([service, node, "cluster"])
        choices: list[tuple[Step, Step]] = [
            ({"standby": node}, {"unstandby": node}),
            ({"ban": f"{service}@{node}"}, {"clear": service}),
            ({"disable": service}, {"enable": service}),
            ({"maintenance": paused}, {"unmaintenance": paused}),
            ({"meta": f"{service}:is-managed=false"}, {"meta": f"{service}:is-managed=true"}),
            ({"param": f"{name}:{self.dice.choice(['fixed', 'reloadable'])}=b"}, {}),
        ]
        others = [other for other in state.online if other != node]
        if others and service in self.cluster.movable:
            choices.append(({"move": f"{service}@{self.dice.choice(others)}"}, {"clear": service}))
        if self.cluster.has_ticket:
            choices += [({"ticket_revoke": "site"}, {"ticket_grant": "site"})] * 4
        step, undoing = self.dice.choice(choices)
        self.undoing += [undoing] * 2 * bool(undoing)
        is_pause = "maintenance" in step or "meta" in step
        return step if is_pause else step | self.mishap(name, state)

    def remove_node(self, state: State) -> Step:
        if len(set(state.online) & set(self.cluster.nodes)) < 2:
            return {}
        remotes = [node for node in self.cluster.remotes if node in state.online]
        node = self.dice.choice(state.online + remotes * 3)
        self.undoing += [{"cleanup": node}] * (node in remotes)
        step = {self.dice.choice(["node_fail", "node_shutdown"]): node}
        if "node_fail" in step and self.cluster.has_fencing and self.dice.random() < 0.15:
            return step | {"fence_fail": node}
        return step | self.mishap(self.dice.choice(self.cluster.primitives), state)

    def bring_back(self, state: State) -> Step:
        return {"node_up": self.dice.choice(state.offline)} if state.offline else {}

    def split(self, state: State) -> Step:
        if state.offline or self.cluster.remotes:
            return {}
        self.is_split = True
        count = self.dice.randint(1, len(self.cluster.nodes) // 2)
        return {"partition": f"[{', '.join(self.dice.sample(self.cluster.nodes, count))}]"}

    def undo(self, _: State) -> Step:
        if self.is_split:
            self.is_split = False
            return {"heal": "true"}
        if not self.undoing:
            return {}
        step = self.dice.choice(self.undoing)
        self.undoing = [other for other in self.undoing if other != step]
        return step


def opening_steps(cluster: Cluster) -> list[Step]:
    """The scores are those that the stand-in agents give, which no CIB shows before a start."""
    scores = [
        f"{name}@{node}={100 - 10 * number}"
        for name in cluster.promotables
        for number, node in enumerate(cluster.nodes + cluster.remotes, 1)
    ]
    steps = [{"promotion_score": f"[{', '.join(scores)}]"}] if scores else []
    return steps + [{"ticket_grant": "site"}] * cluster.has_ticket


def scenario_text(steps: list[Step]) -> str:
    lines = ["version: 1", "steps:"]
    for step in steps:
        lines.append("  - " + "\n    ".join(f"{key}: {value}" for key, value in step.items()))
    return "\n".join([*lines, *["  - {}"] * (not steps), ""])
