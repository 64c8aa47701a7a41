// CIBs for the tests. They have no status, so the service starts them from cold.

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
