"""Makes up a scenario for a cluster, step by step.

Each step makes one change, because a real cluster reacts to the first of two before the second is
made. Operations that are to fail are declared beside that change.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

from clusters import FAILURE_TIMEOUT, Cluster

Step = dict[str, str]
# Each primitive that runs, with its role on each node.
Placement = dict[str, dict[str, str]]


@dataclass
class State:
    """How a scenario has left the cluster so far, as far as choosing its next step needs."""

    placement: Placement
    online: list[str]
    offline: list[str]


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
            *[self.reconfigure] * 2,
            self.break_monitor,
            self.remove_several,
            self.split,
        ]
        for _ in range(100):
            if step := (self.undo if self.is_split else self.dice.choice(moves))(state):
                return step
        return {}

    def prelude(self, state: State) -> Step:
        """A step for before the CIB is saved. All that it leaves behind must show in the CIB."""
        if self.cluster.singles and self.dice.random() < 0.25:
            name = self.dice.choice(self.cluster.singles)
            idle = [node for node in state.online if node not in state.placement.get(name, {})]
            return {"revive": f"{name}@{self.dice.choice(idle)}"} if idle else {}
        # The score that an agent would give on an absent node is in no CIB.
        moves = [self.kill, self.kill, self.edit]
        moves += [self.remove_node] * (not self.cluster.promotables)
        step = self.dice.choice(moves)(state)
        return {key: value for key, value in step.items() if key not in ("op_fail", "fence_fail")}

    def expiry(self, state: State) -> list[Step]:
        return [self.kill(state), {"wait": f"{FAILURE_TIMEOUT + 3}s"}]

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
        operations = ["start", "start", "start", "stop", "stop", "probe"]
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
        self.undoing.append({"cleanup": self.dice.choice([instance[0], "@".join(instance)])})
        step = {"resource_fail": "@".join(instance)} | self.mishap(instance[0], state)
        if ":stop@" in step.get("op_fail", "") and self.dice.random() < 0.25:
            step["fence_fail"] = instance[1]
        return step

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
            choices += [({"ticket_standby": "site"}, {"ticket_activate": "site"})] * 2
        if self.cluster.has_rule:
            link = f"{node}:link="
            choices += [({"node_attribute": f"{link}down"}, {"node_attribute": f"{link}up"})] * 4
        step, undoing = self.dice.choice(choices)
        self.undoing += [undoing] * 2 * bool(undoing)
        is_pause = "maintenance" in step or "meta" in step
        return step if is_pause else step | self.mishap(name, state)

    def reconfigure(self, state: State) -> Step:
        if not (instance := self.instance(state)):
            return {}
        name, node = instance
        reload = {"param": f"{name}:reloadable=c"}
        choices = [
            reload,
            reload | {"op_fail": f"{name}:reload-agent@{node}"},
            {"meta": f"{name}:migration-threshold=1"},
            {"option": "stop-all-resources=true"},
        ]
        if name in self.cluster.singles:
            choices.append({"remove": name})
        if name in self.cluster.promotables:
            choices += [{"promotion_score": f"{name}@{node}={self.dice.choice([5, 500])}"}] * 2
        step = self.dice.choice(choices)
        if "option" in step:
            self.undoing += [{"option": "stop-all-resources=false"}] * 3
        if "remove" in step:
            self.forget(name)
        return step

    def forget(self, name: str) -> None:
        cluster = self.cluster
        for names in (cluster.primitives, cluster.singles, cluster.services, cluster.movable):
            names.remove(name)
        self.undoing = [step for step in self.undoing if name not in str(step)]

    def remove_several(self, state: State) -> Step:
        """Two nodes lose power together, which may leave none."""
        members = [node for node in state.online if node in self.cluster.nodes]
        if len(members) < 2:
            return {}
        return {"node_fail": f"[{', '.join(self.dice.sample(members, 2))}]"}

    def remove_node(self, state: State) -> Step:
        if len(set(state.online) & set(self.cluster.nodes)) < 2 or not self.cluster.primitives:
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
    steps += [{"quorum": "true"}] * cluster.has_quorum_device
    return steps + [{"ticket_grant": "site"}] * cluster.has_ticket


def scenario_text(steps: list[Step]) -> str:
    lines = ["version: 1", "steps:"]
    steps = [step for step in steps if step]
    for step in steps:
        lines.append("  - " + "\n    ".join(f"{key}: {value}" for key, value in step.items()))
    return "\n".join([*lines, *["  - {}"] * (not steps), ""])
