"""Large synthetic clusters, each with a change for the scheduler to plan.

  services N   primitives in chained groups on 16 nodes; one node has crashed
  guests N     migratable virtual machines with utilization on 32 nodes; one node is in standby
  remotes N    remote nodes running four interleaved clones; one host has crashed
  bundles N    promotable, notifying bundles in colocated pairs; a cold start

To write one to standard output: python3 e2e/bench/workloads.py services 1000
"""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

DUMMY = 'class="ocf" provider="pacemaker" type="Dummy"'
REMOTE = 'class="ocf" provider="pacemaker" type="remote"'
FENCE = 'class="stonith" type="fence_xvm"'
STATEFUL = 'class="ocf" provider="pacemaker" type="Stateful"'


def pairs(tag: str, owner: str, values: dict[str, object]) -> str:
    body = "".join(f'<nvpair id="{owner}-{tag}-{name.replace("#", ".")}" name="{name}" '
                   f'value="{value}"/>' for name, value in values.items())
    return f'<{tag} id="{owner}-{tag}">{body}</{tag}>' if values else ""


def primitive(name: str, agent: str = DUMMY, extra: str = "") -> str:
    return (f'<primitive id="{name}" {agent}>{extra}<operations><op id="{name}-monitor" '
            'name="monitor" interval="10s" timeout="20s"/></operations></primitive>')


def operation(resource: str, task: str, interval: int, rc: int, call: int) -> str:
    parameters = ' <parameters CRM_meta_timeout="20000"/>\n' if interval else " <parameters/>\n"
    key = f"{call}:1:{rc}:00000000-0000-0000-0000-000000000000"
    name = f"{resource}_{task}_{interval}"
    return (f'<lrm_rsc_op id="{name if interval else resource + "_last_0"}" '
            f'operation_key="{name}" operation="{task}" crm_feature_set="3.20.1" '
            f'transition-key="{key}" transition-magic="0:{rc};{key}" call-id="{call}" '
            f'rc-code="{rc}" op-status="0" interval="{interval}" last-rc-change="1700000000" '
            f'op-digest="{hashlib.md5(parameters.encode()).hexdigest()}"/>')


class Cluster:
    def __init__(self, size: int) -> None:
        self.hosts = [f"node{index + 1}" for index in range(size)]
        self.remotes: list[str] = []
        self.options: dict[str, object] = {}
        self.node_settings: dict[str, str] = defaultdict(str)
        self.node_attributes: dict[str, dict[str, object]] = defaultdict(dict)
        self.crashed: set[str] = set()
        self.resources = [primitive("fencing", FENCE)]
        self.constraints: list[str] = []
        self.tags: list[str] = []
        self.tickets: list[str] = []  # Granted.
        self.history: dict[str, list[str]] = defaultdict(list)
        self.record("fencing", FENCE, self.hosts[-1:], self.hosts)

    def record(self, name: str, agent: str, active: list[str], probed: list[str]) -> None:
        running = set(active)
        for node in probed:
            call = 2 * len(self.history[node]) + 1
            if node in running:
                ops = operation(name, "start", 0, 0, call)
                ops += operation(name, "monitor", 10000, 0, call + 1)
            else:
                ops = operation(name, "monitor", 0, 7, call)
            self.history[node].append(f'<lrm_resource id="{name}" {agent}>{ops}</lrm_resource>')

    def constrain(self, tag: str, attributes: str, body: str = "") -> None:
        self.constraints.append(f'<{tag} id="c{len(self.constraints)}" {attributes}>{body}</{tag}>')

    def follow(self, dependent: str, primary: str) -> None:
        self.constrain("rsc_colocation", f'rsc="{dependent}" with-rsc="{primary}" score="INFINITY"')
        self.constrain("rsc_order", f'first="{primary}" then="{dependent}"')

    def node_state(self, node: str) -> str:
        state = 'in_ccm="true" crmd="online" join="member" expected="member"'
        if node in self.remotes:
            state = 'remote_node="true"'
        elif node in self.crashed:
            state = 'in_ccm="false" crmd="offline" join="down" expected="member"'
        attributes = pairs("instance_attributes", f"status-{node}", self.node_attributes[node])
        return "\n".join([
            f'<node_state id="{node}" uname="{node}" {state}>',
            f'<transient_attributes id="{node}">{attributes}</transient_attributes>',
            f'<lrm id="{node}"><lrm_resources>', *self.history[node],
            "</lrm_resources></lrm></node_state>",
        ])

    def xml(self) -> str:
        tickets = "".join(f'<ticket_state id="{name}" granted="true"/>' for name in self.tickets)
        return "\n".join([
            '<cib crm_feature_set="3.20.1" validate-with="pacemaker-4.0" epoch="1" num_updates="0"'
            f' admin_epoch="0" have-quorum="1" dc-uuid="{self.hosts[-1]}"'
            ' execution-date="1700000100">',
            "<configuration><crm_config>", pairs("cluster_property_set", "options", self.options),
            "</crm_config><nodes>",
            *(f'<node id="{n}" uname="{n}">{self.node_settings[n]}</node>' for n in self.hosts),
            "</nodes><resources>", *self.resources, "</resources><constraints>", *self.constraints,
            "</constraints><rsc_defaults>",
            pairs("meta_attributes", "defaults", {"resource-stickiness": 100}),
            "</rsc_defaults>", *(["<tags>", *self.tags, "</tags>"] if self.tags else []),
            "</configuration><status>", f"<tickets>{tickets}</tickets>" if tickets else "",
            *map(self.node_state, self.hosts + self.remotes), "</status></cib>",
        ])


def services(size: int) -> Cluster:
    cluster = Cluster(16)
    for group in range(size // 4):
        home = cluster.hosts[group // 5 % 16]
        members = [f"service{group}-{part}" for part in ("disk", "fs", "ip", "app")]
        cluster.resources.append(
            f'<group id="service{group}">{"".join(map(primitive, members))}</group>')
        for member in members:
            cluster.record(member, DUMMY, [home], cluster.hosts)
        if group % 5:
            cluster.follow(f"service{group}", f"service{group - 1}")
        else:
            cluster.constrain("rsc_location", f'rsc="service{group}" node="{home}" score="50"')
    cluster.crashed.add("node1")
    return cluster


def guests(size: int) -> Cluster:
    cluster = Cluster(32)
    cluster.options["placement-strategy"] = "balanced"
    for host in cluster.hosts:
        cluster.node_settings[host] = pairs("utilization", host, {"cpu": size, "mem": size * 256})
    cluster.node_settings["node1"] += pairs("instance_attributes", "node1", {"standby": "true"})
    for index in range(size):
        name = f"vm{index}"
        extra = pairs("meta_attributes", name, {"allow-migrate": "true"})
        extra += pairs("utilization", name, {"cpu": 1 + index % 4, "mem": 1024 << index % 3})
        cluster.resources.append(primitive(name, DUMMY, extra))
        cluster.record(name, DUMMY, [cluster.hosts[index % 32]], cluster.hosts)
    return cluster


def remotes(size: int) -> Cluster:
    cluster = Cluster(3)
    cluster.remotes = [f"compute{index}" for index in range(size)]
    for index, name in enumerate(cluster.remotes):
        cluster.resources.append(primitive(name, REMOTE))
        cluster.record(name, REMOTE, [cluster.hosts[index % 3]], cluster.hosts)
    for index in range(4):
        name = f"agent{index}"
        meta = pairs("meta_attributes", f"{name}-clone", {"interleave": "true", "clone-max": size})
        cluster.resources.append(f'<clone id="{name}-clone">{meta}{primitive(name)}</clone>')
        cluster.record(name, DUMMY, cluster.remotes, cluster.remotes)
        cluster.constrain(
            "rsc_location", f'rsc="{name}-clone" resource-discovery="never"',
            f'<rule id="{name}-rule" score="-INFINITY"><expression id="{name}-kind" '
            'attribute="#kind" operation="ne" value="remote"/></rule>')
        if index:
            cluster.follow(f"{name}-clone", f"agent{index - 1}-clone")
    cluster.crashed.add("node1")
    return cluster


def bundles(size: int) -> Cluster:
    cluster = Cluster(5)
    for index in range(size):
        name = f"db{index}"
        meta = pairs("meta_attributes", f"{name}-bundle", {
            "interleave": "true", "notify": "true", "container-attribute-target": "host"})
        cluster.resources.append(
            f'<bundle id="{name}-bundle">{meta}<podman image="localhost/db" replicas="3" '
            f'promoted-max="1"/><network control-port="{4000 + index}"/>'
            f'{primitive(name, STATEFUL)}</bundle>')
        for rank, host in enumerate(cluster.hosts):
            cluster.node_attributes[host][f"master-{name}"] = 10 + (rank + index) % 5
        if index % 2:
            cluster.follow(f"{name}-bundle", f"db{index - 1}-bundle")
    return cluster


@dataclass(frozen=True)
class Workload:
    build: Callable[[int], Cluster]
    size: int
    # For a workload whose answer is quadratic: how many scores its resources hold at a size.
    table_entries: Callable[[int], int] | None = None

    @property
    def name(self) -> str:
        return self.build.__name__


WORKLOADS = [
    Workload(services, 1000),
    Workload(guests, 1000),
    # The device, the connections, and four clones with their instances each score every node.
    Workload(remotes, 100, lambda size: (1 + size + 4 * (size + 1)) * (size + 3)),
    # A bundle, its clone and six parts score the five hosts; clone and instances their replicas.
    Workload(bundles, 50, lambda size: size * (8 * 5 + 6)),
]

if __name__ == "__main__":
    by_name = {workload.name: workload for workload in WORKLOADS}
    if len(sys.argv) != 3 or sys.argv[1] not in by_name or not sys.argv[2].isdigit():
        sys.exit(__doc__)
    print(by_name[sys.argv[1]].build(int(sys.argv[2])).xml())
