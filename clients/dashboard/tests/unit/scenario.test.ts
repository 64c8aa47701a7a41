import { toJson } from "@bufbuild/protobuf";
import { expect, test } from "@playwright/test";
import { curlCommand, forebeatCommand } from "../../src/export/commands";
import { ScenarioSchema } from "../../src/gen/api/scenario_pb";
import {
  describe,
  type Entry,
  SETTLE,
  entriesOf,
  toScenario,
  without,
} from "../../src/scenario/entries";
import { compose } from "../../src/scenario/verbs";
import { History } from "../../src/state/history";

const fail = (value: string, together = false): Entry => ({ verb: "nodeFail", value, together });
const stepsOf = (entries: Entry[]) => {
  const scenario = toScenario(entries);
  return scenario && (toJson(ScenarioSchema, scenario) as { steps: unknown }).steps;
};

test("each entry is a step unless it is joined to the one before", () => {
  expect(stepsOf([SETTLE, fail("a", true), fail("b", true), fail("c")])).toEqual([
    {},
    { nodeFail: ["a", "b"] },
    { nodeFail: ["c"] },
  ]);
});

test("a second wait starts a step rather than replace the first", () => {
  const wait = (value: string): Entry => ({ verb: "wait", value, together: true });
  expect(stepsOf([wait("1s"), wait("2s")])).toEqual([{ wait: "1s" }, { wait: "2s" }]);
});

test("removing the first entry of a step does not join the rest to the step before", () => {
  expect(stepsOf(without([fail("a"), fail("b"), fail("c", true)], 1))).toEqual([
    { nodeFail: ["a"] },
    { nodeFail: ["c"] },
  ]);
});

test("a step comes back as the entries that made it", () => {
  const entries: Entry[] = [fail("a"), { verb: "quorum", value: "false", together: true }];
  expect(toScenario(entries)?.steps.flatMap(entriesOf)).toEqual(entries);
});

test("a value is composed of its parts", () => {
  expect(compose("move", { resource: "db" })).toBeUndefined();
  expect(compose("move", { resource: "db", node: " n1 " })).toBe("db@n1");
  expect(compose("opFail", { resource: "db", value: "5" })).toBe("db:start=5");
  expect(compose("param", { resource: "db", name: "x" })).toBe("db:x=");
  expect(compose("option", { name: "x", value: " 1" })).toBe("x= 1");
});

test("a change after an undo ends what could be redone", () => {
  const history = new History("a");
  history.set("b");
  history.undo();
  expect([history.value, history.canUndo, history.canRedo]).toEqual(["a", false, true]);
  history.set("c");
  history.redo();
  expect(history.value).toBe("c");
});

test("commands quote what a shell or a URL would read otherwise", () => {
  const question = {
    command: "plan",
    file: "my cib.xml",
    scenario: [SETTLE, fail("it's+&"), fail("-x", true)],
  } as const;
  expect(forebeatCommand(question)).toBe(
    `forebeat plan 'my cib.xml' --then --node-fail 'it'\\''s+&' --node-fail=-x`,
  );
  expect(curlCommand(question, "http://127.0.0.1/p/", false)).toBe(
    `curl --data-binary @'my cib.xml' 'http://127.0.0.1/p/v1/plan?then&node_fail=it'\\''s%2B%26&node_fail=-x&format=text'`,
  );
});

test("what a scenario sets is in no URL and no name", () => {
  const scenario = [
    { verb: "param", value: "db:password=hunter2" },
    { verb: "add", value: '<nvpair value="hunter2"/>' },
  ] as const;
  expect(describe(scenario)).toBe("Set parameter db:password, then Add XML");
  const curl = curlCommand(
    { command: "plan", file: "a.xml", scenario },
    "http://127.0.0.1/",
    false,
  );
  expect(curl).toContain('{"param":["db:password=hunter2"]}');
  expect(curl).toMatch(/ 'http:\/\/127.0.0.1\/v1\/plan\?format=text'$/);
});
