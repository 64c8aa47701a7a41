"""Random changes to cluster.xml: as commands of each tool, and as Forebeat's own flags."""

import random

NODES = ["node1", "node2", "node3"]
PRIMITIVES = ["vip", "report", "fs", "app", "db", "ping"]
TOPS = ["vip", "report", "web", "db-clone", "ping-clone"]
RESOURCES = sorted({*PRIMITIVES, *TOPS})
CONSTRAINTS = ["web-prefers-node2", "vip-with-db", "db-before-vip", "cli-ban-report-on-node3"]
METAS = [
    ("target-role", "Stopped"),
    ("resource-stickiness", "0"),
    ("priority", "5"),
    ("is-managed", "false"),
    ("maintenance", "true"),
]
OPTIONS = [
    ("maintenance-mode", "true"),
    ("symmetric-cluster", "false"),
    ("placement-strategy", "utilization"),
    ("stop-all-resources", "true"),
]

# Each name in braces is filled in anew for every command.
PCS = """
resource create new{n} ocf:pacemaker:Dummy fake='a b' --no-default-ops op monitor interval=7
resource create new{n} ocf:pacemaker:Dummy --group web --{side} {member} --no-default-ops
resource create new{n} ocf:pacemaker:Dummy meta priority=1 clone clone-max=2 --no-default-ops
resource create new{n} ocf:pacemaker:Dummy --disabled --no-default-ops
resource update {dummy} fake={n}
resource update {dummy} fake=
resource update {dummy} op monitor interval={n}s meta {meta}={meta_value}
resource update db-clone clone-max=2
resource meta {resource} {meta}={meta_value}
resource meta {resource} {meta}=
resource op add {dummy} monitor interval={n}1s role=Stopped
resource op remove {dummy} monitor
resource utilization {primitive} cpu={digit}
resource enable {resource}
resource disable {resource}
resource disable front
resource unmanage {resource} --monitor
resource manage {resource}
resource move-with-constraint {top} {node}
resource move-with-constraint db-clone {node} --promoted
resource ban {top} {node}
resource ban {single}
resource ban db-clone --promoted
resource clear {top}
resource delete {resource}
resource group add web {single} --{side} {member}
resource group add group{n} {member}
resource ungroup web
resource ungroup web {member}
resource clone {single} meta clone-max=2
resource unclone {cloned}
resource defaults update {meta}={meta_value}
resource op defaults update timeout={n}
resource defaults set create id=set{n} score=9 meta {meta}={meta_value} rule 'resource ocf::Dummy'
constraint location {top} {leaning} {node}={n}
constraint location {top} {leaning} {node}
constraint location add at{n} 'regexp%^[vr]' {node} score={score}
constraint location {top} rule score={score} 'rack eq {digit} or #uname eq {node} and defined rack'
constraint location db-clone rule role=Promoted score={score} 'date gt 2020-01-01 and rack ne 1'
constraint colocation add {top} with {other} score={score}
constraint colocation add {single} with Promoted db-clone score={score} node-attribute=rack
constraint colocation set {top} {other} sequential={boolean} setoptions score={score}
constraint order stop {top} then start {other} kind={kind} symmetrical=false
constraint order set {top} {other} sequential={boolean} set fence setoptions kind={kind}
constraint ticket add T {top} loss-policy=stop
constraint delete {constraint}
constraint order remove vip
constraint colocation remove vip db-clone
property set {option}={option_value}
property unset no-quorum-policy
node standby {node}
node unstandby --all
node maintenance {node}
node attribute {node} rack={digit}
node utilization {node} cpu={digit}
stonith level add {digit} {node} fence --force
stonith disable fence
tag update front add fs --before vip
"""

CRM_COMMANDS = """
resource stop {resource}
resource start {resource}
resource unmanage {resource}
resource manage {resource}
resource maintenance {resource} on
resource meta {resource} set {meta} {meta_value}
resource meta {resource} delete {meta}
resource param {dummy} set fake {n}
resource utilization {primitive} set cpu {digit}
resource ban {top} {node}
resource move {top} {node}
resource clear {top}
resource demote db-clone
node maintenance {node}
node attribute {node} set rack {digit}
configure delete {resource}
configure delete {constraint}
configure rename {single} other{n}
configure modgroup web add {single} {side} {member}
configure modgroup web remove {member}
configure clone clone{n} {single}
configure property {option}={option_value}
configure rsc_defaults {meta}={meta_value}
"""

CRM_TEXT = """
primitive new{n} ocf:pacemaker:Dummy params fake="a b" op monitor interval=7s
primitive {dummy} ocf:pacemaker:Dummy params fake={n} meta {meta}={meta_value}
group web app fs
group web {member} {single} meta {meta}={meta_value}
group group{n} report vip
clone clone{n} {single} meta clone-max=2
clone db-clone db meta promotable=true promoted-max={digit}
location web-prefers-node2 {top} {score}: {node}
location at{n} /^[vr]/ rule {score}: rack eq {digit} or #uname eq {node}
location at{n} {{ {top} {other} }} {score}: {node}
colocation with{n} {score}: {top} {other}
colocation with{n} {score}: ( vip report ) db-clone:Promoted
order after{n} {kind}: {top}:stop {other}:start symmetrical=false
order after{n} {kind}: [ {top} {other} ] fence
rsc_ticket needs{n} T: {top} loss-policy=stop
property {option}={option_value}
rsc_defaults defaults: {meta}={meta_value}
node {node} attributes standby=on
fencing_topology {node}: fence
tag front {top}
"""

FLAGS = """
--standby|{node}
--unstandby|node3
--maintenance|{node}
--maintenance|{resource}
--maintenance|cluster
--unmaintenance|{resource}
--move|{resource}@{node}
--ban|{resource}@{node}
--clear|report
--clear|report@node3
--enable|{resource}
--disable|{resource}
--node-attribute|{node}:rack=it's {n}
--node-attribute|{node}:rack=
--meta|{resource}:{meta}={meta_value}
--meta|{resource}:{meta}=
--param|{dummy}:fake={n}
--param|{dummy}:fake=
--option|{option}={option_value}
--option|no-quorum-policy=
--remove|{resource}
--remove|{constraint}
--add|<rsc_location id="at{n}" rsc="{top}" node="{node}" score="{score}"/>
--add|<rsc_colocation id="with{n}" rsc="{top}" with-rsc="{other}" score="{score}"/>
--add|<rsc_order id="after{n}" first="{top}" then="{other}" first-action="stop" kind="{kind}"/>
--add|<primitive id="new{n}" class="ocf" provider="pacemaker" type="Dummy" description="it's"/>
"""


def fill(template: str, chance: random.Random) -> str:
    top, other = chance.sample(TOPS, 2)
    meta, meta_value = chance.choice(METAS)
    option, option_value = chance.choice(OPTIONS)
    return template.format(
        n=chance.randrange(11, 100),
        digit=chance.randrange(1, 4),
        node=chance.choice(NODES),
        resource=chance.choice(RESOURCES),
        primitive=chance.choice(PRIMITIVES),
        dummy=chance.choice(["vip", "report", "fs", "app"]),
        single=chance.choice(["vip", "report"]),
        member=chance.choice(["fs", "app"]),
        cloned=chance.choice(["ping", "db-clone"]),
        top=top,
        other=other,
        constraint=chance.choice(CONSTRAINTS),
        meta=meta,
        meta_value=meta_value,
        option=option,
        option_value=option_value,
        score=chance.choice(["INFINITY", "-INFINITY", "500", "-500"]),
        kind=chance.choice(["Mandatory", "Optional"]),
        boolean=chance.choice(["true", "false"]),
        side=chance.choice(["before", "after"]),
        leaning=chance.choice(["prefers", "avoids"]),
    )


def draw(templates: list[str], count: int, seed: int) -> list[str]:
    """Every template is used once before any is used again. A larger count only adds to the end."""
    chance = random.Random(seed)
    drawn: list[str] = []
    while len(drawn) < count:
        drawn += [fill(template, chance) for template in chance.sample(templates, len(templates))]
    return drawn[:count]


def random_commands(count: int, seed: int) -> list[str]:
    templates = [
        *(f"pcs {line}" for line in PCS.strip().splitlines()),
        *(f"crm {line}" for line in CRM_COMMANDS.strip().splitlines()),
        *CRM_TEXT.strip().splitlines(),
    ]
    return draw(templates, count, seed)


def random_flags(count: int, seed: int) -> list[list[str]]:
    return [flag.split("|") for flag in draw(FLAGS.strip().splitlines(), count, seed)]
