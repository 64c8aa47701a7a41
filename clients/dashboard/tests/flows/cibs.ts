// CIBs for the tests. Those without a status are started from cold.

function cib(nodes: string[], resources: string, constraints = ""): string {
  return `<cib validate-with="pacemaker-3.9" crm_feature_set="3.19.0" admin_epoch="0" epoch="1" num_updates="0">
  <configuration>
    <crm_config/>
    <nodes>
      ${nodes.map((name, i) => `<node id="${i + 1}" uname="${name}"/>`).join("\n      ")}
    </nodes>
    <resources>
      <primitive id="fence" class="stonith" type="fence_dummy"/>
      ${resources}
    </resources>
    <constraints>${constraints}</constraints>
  </configuration>
</cib>
`;
}

function dummy(id: string, attributes = ""): string {
  return `<primitive id="${id}" class="ocf" provider="pacemaker" type="Dummy" ${attributes}/>`;
}

function meta(owner: string, name: string, value: string): string {
  return `<meta_attributes id="${owner}-meta"><nvpair id="${owner}-${name}" name="${name}" value="${value}"/></meta_attributes>`;
}

function monitored(id: string, agent = 'provider="pacemaker" type="Dummy"', inside = ""): string {
  return `<primitive id="${id}" class="ocf" ${agent}>${inside}<operations><op id="${id}-monitor" name="monitor" interval="10s"/></operations></primitive>`;
}

function machine(id: string, guest: string): string {
  return monitored(id, 'provider="heartbeat" type="VirtualDomain"', meta(id, "remote-node", guest));
}

function location(id: string, resource: string, node: string, score: string): string {
  return `<rsc_location id="${id}" rsc="${resource}" node="${node}" score="${score}"/>`;
}

function escaped(text: string): string {
  return text.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const MARKUP_NODE = `<i>it's&"$(true)"`;
export const MARKUP_DESCRIPTION = `<img src=x onerror="document.title='run'"><b>bold</b> &amp;`;

export const MARKUP = cib(
  [escaped(MARKUP_NODE), "plain"],
  dummy("app", `description="${escaped(MARKUP_DESCRIPTION)}"`),
  `<rsc_location id="app-prefers" rsc="app" node="${escaped(MARKUP_NODE)}" score="50"/>`,
);

/** "pinned" runs on node1 or nowhere. */
export const PINNED = cib(
  ["node1", "node2", "node3"],
  dummy("pinned") + dummy("free"),
  `<rsc_location id="not-2" rsc="pinned" node="node2" score="-INFINITY"/>
   <rsc_location id="not-3" rsc="pinned" node="node3" score="-INFINITY"/>`,
);

const count = (length: number) => Array.from({ length }, (_, i) => i + 1);

/** 32 nodes, and 1,000 resources in groups of four. */
export const LARGE = cib(
  count(32).map((n) => `node${n}`),
  count(250)
    .map(
      (g) =>
        `<group id="app${g}">${["fs", "ip", "db", "web"].map((part) => dummy(`app${g}-${part}`)).join("")}</group>`,
    )
    .join("\n"),
);

/** PINNED with its nodes up, and with everything still to be started. */
export const PENDING = PINNED.replace("<cib ", '<cib have-quorum="1" dc-uuid="1" ').replace(
  "</cib>",
  `<status>${count(3)
    .map(
      (n) =>
        `<node_state id="${n}" uname="node${n}" in_ccm="true" crmd="online" join="member" expected="member"/>`,
    )
    .join("")}</status></cib>`,
);

/** Two guests on node1, with "app" on guest1, and the remote node "far", with "edge". */
export const GUESTS = cib(
  ["node1", "node2", "node3"],
  machine("vm1", "guest1") +
    machine("vm2", "guest2") +
    monitored("far", 'provider="pacemaker" type="remote"') +
    monitored("app") +
    monitored("edge"),
  [
    location("vm1-home", "vm1", "node1", "100"),
    location("vm2-home", "vm2", "node1", "100"),
    location("app-home", "app", "guest1", "100"),
    location("edge-home", "edge", "far", "100"),
  ].join("\n"),
);

/** The group "shop" of "disk" and "web" on node1, and the clone "agents" of "agent". */
export function shop({ groupMeta = ["priority", "0"], constraints = "" } = {}): string {
  return cib(
    ["node1", "node2", "node3"],
    `<group id="shop">${meta("shop", groupMeta[0], groupMeta[1])}${monitored("disk")}${monitored("web", 'provider="heartbeat" type="nginx"')}</group>
     <clone id="agents">${monitored("agent")}</clone>`,
    location("shop-home", "shop", "node1", "100") + constraints,
  );
}

export const BANNED = shop({
  constraints: location("cli-ban-shop-on-node1", "shop", "node1", "-INFINITY"),
});

/** Two nodes that each keep quorum alone, and so race to fence each other. */
export const PAIR = cib(["node1", "node2"], monitored("app"));

/** 32 hosts, and 1,000 virtual machines that are guest nodes. */
export const MACHINES = cib(
  count(32).map((n) => `node${n}`),
  count(1000)
    .map((n) => machine(`vm${n}`, `guest${n}`))
    .join("\n"),
);
