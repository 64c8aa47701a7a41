import { create } from "@bufbuild/protobuf";
import { expect, test } from "@playwright/test";
import { boardOf } from "../../src/cluster/board";
import { NodeKind, ResourceKind, Role } from "../../src/gen/api/cluster_pb";
import { PlanResponseSchema } from "../../src/gen/api/plan_pb";
import { DecisionKind } from "../../src/gen/api/transition_pb";

function primitive(id: string, node?: string, more = {}) {
  const role = node ? Role.STARTED : Role.STOPPED;
  return {
    id,
    configuredId: id.split(":")[0],
    kind: ResourceKind.PRIMITIVE,
    role,
    nodes: node ? [node] : [],
    ...more,
  };
}

type Resources = ReturnType<typeof primitive>[];

/** Each row as "node: resource change otherNode". */
function rowsOf(before: Resources, after: Resources, more = {}) {
  const nodes = [
    { name: "a", kind: NodeKind.CLUSTER },
    { name: "b", kind: NodeKind.CLUSTER },
    { name: "box-0", kind: NodeKind.BUNDLE, launcher: "box-podman-0" },
  ];
  const plan = create(PlanResponseSchema, {
    before: { nodes, resources: before },
    after: { nodes, resources: after },
    ...more,
  });
  const { cards, stopped } = boardOf(plan);
  return [...cards, { name: "stopped", rows: stopped }].flatMap(({ name, rows }) =>
    rows.map((row) => [`${name}:`, row.id, row.change, row.otherNode].filter(Boolean).join(" ")),
  );
}

test("a move shows on both nodes", () => {
  expect(rowsOf([primitive("ip", "a")], [primitive("ip", "b")])).toEqual([
    "a: ip leaves b",
    "b: ip arrives a",
  ]);
});

test("a resource that stops joins the stopped ones", () => {
  expect(rowsOf([primitive("ip", "a")], [primitive("ip")])).toEqual([
    "a: ip stops",
    "stopped: ip stops",
  ]);
});

test("renumbered instances of a clone are no change, and a spare instance is not a stopped resource", () => {
  const before = [primitive("db:0", "a"), primitive("db:1", "b"), primitive("db:2")];
  const after = [
    primitive("db:0", "b", { role: Role.PROMOTED }),
    primitive("db:1", "a"),
    primitive("db:2"),
  ];
  expect(rowsOf(before, after)).toEqual(["a: db", "b: db promoted"]);
});

test("a restart in place, and what is blocked, come from the decisions", () => {
  const both = [primitive("ip", "a"), primitive("web", "a")];
  const rounds = [{ decisions: [{ kind: DecisionKind.RECOVER, resource: "ip", fromNode: "a" }] }];
  const blocked = [{ kind: DecisionKind.STOP, resource: "web", fromNode: "a", blocked: true }];
  expect(rowsOf(both, both, { rounds, blocked })).toEqual(["a: ip restarts", "a: web blocked"]);
});

test("a bundle shows on its host, as its container and then what runs in it", () => {
  const bundle = [
    { ...primitive("box"), kind: ResourceKind.BUNDLE },
    primitive("box-ip-192.0.2.1", "b", { parent: "box" }),
    { ...primitive("box-clone", undefined, { parent: "box" }), kind: ResourceKind.CLONE },
    primitive("cache:0", "box-0", { parent: "box-clone" }),
    primitive("box-podman-0", "b", { parent: "box" }),
    primitive("box-0", "b", { parent: "box" }),
  ];
  expect(rowsOf(bundle, bundle)).toEqual(["b: box", "b: cache"]);
});
