"""Clusters of other shapes than the workloads'. In each, N is the number of primitives or
instances, and node1 has crashed.

To write one to standard output: python3 e2e/bench/shapes.py chain 300
"""

import sys
from collections.abc import Callable

from workloads import DUMMY, STATEFUL, Cluster, operation, pairs, primitive

PROMOTABLE_OPERATIONS = (
    '<operations><op id="{0}-monitor" name="monitor" interval="10s" timeout="20s"/>'
    '<op id="{0}-promoted" name="monitor" interval="9s" timeout="20s" role="Promoted"/>'
    "</operations>")


def crashed_cluster(nodes: int) -> Cluster:
    cluster = Cluster(nodes)
    cluster.crashed.add("node1")
    return cluster


def add_primitive(cluster: Cluster, name: str, home: str, extra: str = "") -> str:
    cluster.resources.append(primitive(name, DUMMY, extra))
    cluster.record(name, DUMMY, [home], cluster.hosts)
    return name


def group_of(cluster: Cluster, name: str, size: int, homes: list[str]) -> str:
    members = [f"{name}-{part}" for part in range(size)]
    for member in members:
        cluster.record(member, DUMMY, homes, cluster.hosts)
    return f'<group id="{name}">{"".join(map(primitive, members))}</group>'


def resource_set(name: str, members: list[str], attributes: str = "") -> str:
    references = "".join(f'<resource_ref id="{member}"/>' for member in members)
    return f'<resource_set id="{name}" {attributes}>{references}</resource_set>'


def tickets(size: int) -> Cluster:
    """Failover pairs, each with a ticket of its own."""
    cluster = crashed_cluster(8)
    for index in range(size // 2):
        home = cluster.hosts[index % 8]
        address, server = (add_primitive(cluster, f"{kind}{index}", home) for kind in ("ip", "app"))
        cluster.follow(server, address)
        cluster.constrain("rsc_ticket", f'rsc="{address}" ticket="site{index}" loss-policy="stop"')
        cluster.tickets.append(f"site{index}")
    return cluster


def group(size: int) -> Cluster:
    """One long group."""
    cluster = crashed_cluster(4)
    cluster.resources.append(group_of(cluster, "stack", size, ["node1"]))
    return cluster


def sets(size: int) -> Cluster:
    """Tiers of a hundred resources in unordered sets, each tier ordered after the one before."""
    cluster = crashed_cluster(8)
    names = [add_primitive(cluster, f"app{index}", cluster.hosts[index % 8])
             for index in range(size)]
    width = min(100, size // 3)
    cluster.constrain("rsc_order", "", "".join(
        resource_set(f"tier{first}", names[first:first + width], 'sequential="false"')
        for first in range(0, size, width)))
    return cluster


def chain(size: int) -> Cluster:
    """Each resource runs with, and after, the one before."""
    cluster = crashed_cluster(4)
    for index in range(size):
        add_primitive(cluster, f"link{index}", "node1")
        if index:
            cluster.follow(f"link{index}", f"link{index - 1}")
    return cluster


def star(size: int) -> Cluster:
    """Every resource runs with, and after, one clone."""
    cluster = crashed_cluster(8)
    cluster.resources.append(f'<clone id="storage-clone">{primitive("storage")}</clone>')
    cluster.record("storage", DUMMY, cluster.hosts, cluster.hosts)
    for index in range(size - 8):
        name = add_primitive(cluster, f"app{index}", cluster.hosts[index % 8])
        cluster.follow(name, "storage-clone")
    return cluster


def rules(size: int) -> Cluster:
    """Teams of ten, each placed by a rule for a pattern and another for a tag."""
    cluster = crashed_cluster(8)
    for index, host in enumerate(cluster.hosts):
        values: dict[str, object] = {"rack": index % 4, "cores": 8 + index}
        cluster.node_settings[host] = pairs("instance_attributes", host, values)
    for team in range(size // 10):
        home = cluster.hosts[team % 8]
        names = [add_primitive(cluster, f"team{team}-app{index}", home) for index in range(10)]
        members = "".join(f'<obj_ref id="{name}"/>' for name in names)
        cluster.tags.append(f'<tag id="team{team}">{members}</tag>')
        for kind, subject, test in (
            ("rack", f'rsc-pattern="^team{team}-app[0-9]+$"', f'operation="eq" value="{team % 4}"'),
            ("cores", f'rsc="team{team}"', 'operation="gte" type="integer" value="10"'),
        ):
            cluster.constrain("rsc_location", subject,
                              f'<rule id="{kind}{team}" score="20">'
                              f'<expression id="{kind}{team}-test" attribute="{kind}" {test}/>'
                              "</rule>")
    return cluster


def promotables(size: int) -> Cluster:
    """Notifying promotable clones on four nodes."""
    cluster = crashed_cluster(4)
    for index in range(size // 4):
        name = f"db{index}"
        meta = pairs("meta_attributes", name, {"promotable": "true", "notify": "true"})
        cluster.resources.append(f'<clone id="{name}-clone">{meta}'
                                 f'<primitive id="{name}" {STATEFUL}>'
                                 f"{PROMOTABLE_OPERATIONS.format(name)}</primitive></clone>")
        for rank, host in enumerate(cluster.hosts):
            promoted = rank == index % 4
            call = 2 * len(cluster.history[host]) + 1
            entries = operation(name, "promote" if promoted else "start", 0, 0, call)
            interval, code = (9000, 8) if promoted else (10000, 0)
            entries += operation(name, "monitor", interval, code, call + 1)
            cluster.history[host].append(
                f'<lrm_resource id="{name}" {STATEFUL}>{entries}</lrm_resource>')
            cluster.node_attributes[host][f"master-{name}"] = 10 if promoted else 5
    return cluster


def cloned_groups(size: int) -> Cluster:
    """Interleaved clones of groups of three, in colocated pairs on four nodes."""
    cluster = crashed_cluster(4)
    for index in range(size // 12):
        name = f"stack{index}"
        meta = pairs("meta_attributes", name, {"interleave": "true"})
        members = group_of(cluster, name, 3, cluster.hosts)
        cluster.resources.append(f'<clone id="{name}-clone">{meta}{members}</clone>')
        if index % 2:
            cluster.follow(f"{name}-clone", f"stack{index - 1}-clone")
    return cluster


def failures(size: int) -> Cluster:
    """Every resource has failed, and been stopped, on each of the other nodes."""
    cluster = crashed_cluster(8)
    for index in range(size):
        name, home = f"app{index}", cluster.hosts[index % 8]
        meta = pairs("meta_attributes", name, {"migration-threshold": 5})
        cluster.resources.append(primitive(name, DUMMY, meta))
        cluster.record(name, DUMMY, [home], [home])
        for host in cluster.hosts:
            if host == home:
                continue
            call = 2 * len(cluster.history[host]) + 1
            entries = operation(name, "monitor", 10000, 0, call).replace(
                f' id="{name}_monitor_10000"', f' id="{name}_last_failure_0"')
            entries = entries.replace('rc-code="0"', 'rc-code="7"')
            entries += operation(name, "stop", 0, 0, call + 1)
            cluster.history[host].append(
                f'<lrm_resource id="{name}" {DUMMY}>{entries}</lrm_resource>')
            cluster.node_attributes[host][f"fail-count-{name}#monitor_10000"] = 1 + index % 3
            cluster.node_attributes[host][f"last-failure-{name}#monitor_10000"] = 1700000000
    return cluster


def attributes(size: int) -> Cluster:
    """Each node has an attribute for every resource, which gives the resource its score there."""
    cluster = crashed_cluster(8)
    for index in range(size):
        name = add_primitive(cluster, f"app{index}", cluster.hosts[index % 8])
        for rank, host in enumerate(cluster.hosts):
            cluster.node_attributes[host][f"affinity-{name}"] = (index - rank) % 8
        cluster.constrain("rsc_location", f'rsc="{name}"',
                          f'<rule id="{name}-rule" score-attribute="affinity-{name}">'
                          f'<expression id="{name}-test" attribute="affinity-{name}" '
                          'operation="defined"/></rule>')
    return cluster


SHAPES: dict[str, Callable[[int], Cluster]] = {shape.__name__: shape for shape in (
    tickets, group, sets, chain, star, rules, promotables, cloned_groups, failures, attributes)}

if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in SHAPES or not sys.argv[2].isdigit():
        sys.exit(f"{__doc__}\nThe shapes are {', '.join(SHAPES)}.")
    print(SHAPES[sys.argv[1]](int(sys.argv[2])).xml())
