import { create } from "@bufbuild/protobuf";
import { expect, test } from "@playwright/test";
import { boardOf } from "../../src/cluster/board";
import { NodeKind, ResourceKind, Role } from "../../src/gen/api/cluster_pb";
import { NodeChangeKind } from "../../src/gen/api/effects_pb";
import { PlanResponseSchema } from "../../src/gen/api/plan_pb";

function primitive(id: string, node?: string, more = {}) {
  const role = node ? Role.STARTED : Role.STOPPED;
  return {
    id,
    configuredId: id.split(":")[0],
    countedAs: id.split(":")[0],
    kind: ResourceKind.PRIMITIVE,
    role,
    nodes: node ? [node] : [],
    ...more,
  };
}

type Resources = ReturnType<typeof primitive>[];

/** Each row as "node: resource change otherNode". */
function rowsOf(before: Resources, after: Resources, effects: object[]) {
  const nodes = [
    { name: "a", kind: NodeKind.CLUSTER },
    { name: "b", kind: NodeKind.CLUSTER },
    { name: "box-0", kind: NodeKind.BUNDLE, launcher: "box-podman-0" },
  ];
  const plan = create(PlanResponseSchema, {
    before: { nodes, resources: before },
    after: { nodes, resources: after },
    effects,
  });
  const { cards, stopped } = boardOf(plan);
  return [...cards, { name: "stopped", rows: stopped }].flatMap(({ name, rows }) =>
    rows.map((row) =>
      [`${name}:`, row.id, row.change && NodeChangeKind[row.change], row.otherNode]
        .filter(Boolean)
        .join(" "),
    ),
  );
}

test("a move shows on both nodes", () => {
  const effect = {
    resource: "ip",
    before: [{ id: "ip", place: "a" }],
    after: [{ id: "ip", place: "b" }],
    nodeChanges: [
      { place: "a", kind: NodeChangeKind.LEAVES, otherPlace: "b" },
      { place: "b", kind: NodeChangeKind.ARRIVES, otherPlace: "a" },
    ],
  };
  expect(rowsOf([primitive("ip", "a")], [primitive("ip", "b")], [effect])).toEqual([
    "a: ip LEAVES b",
    "b: ip ARRIVES a",
  ]);
});

test("a resource that stops joins the stopped ones", () => {
  const effect = {
    resource: "ip",
    before: [{ id: "ip", place: "a" }],
    nodeChanges: [{ place: "a", kind: NodeChangeKind.STOPS }],
  };
  expect(rowsOf([primitive("ip", "a")], [primitive("ip")], [effect])).toEqual([
    "a: ip STOPS",
    "stopped: ip STOPS",
  ]);
});

test("a bundle shows on its host, and its connection only if that has failed", () => {
  const bundle = (failed: boolean) => [
    { ...primitive("box"), kind: ResourceKind.BUNDLE, countedAs: "" },
    primitive("box-podman-0", "b", { parent: "box", implied: true, countedAs: "box" }),
    primitive("box-0", "b", { parent: "box", implied: true, countedAs: "", failed }),
    {
      ...primitive("box-clone", undefined, { parent: "box", implied: true, countedAs: "" }),
      kind: ResourceKind.CLONE,
    },
    primitive("cache:0", "box-0", { parent: "box-clone" }),
  ];
  const staying = (resource: string, id: string) => {
    const instances = [{ id, place: "b" }];
    return { resource, before: instances, after: instances };
  };
  const effects = [staying("box", "box-podman-0"), staying("cache", "cache:0")];
  expect(rowsOf(bundle(false), bundle(false), effects)).toEqual(["b: box", "b: cache"]);
  expect(rowsOf(bundle(true), bundle(false), effects)).toEqual(["b: box", "b: cache", "b: box-0"]);
});
