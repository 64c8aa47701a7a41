import { expect, test } from "@playwright/test";
import { signal } from "@preact/signals";
import { Query } from "../../src/state/query";

function harness() {
  const question = signal("first");
  const asked = new Map<
    string,
    { abort: AbortSignal; resolve: (answer: string) => void; reject: (error: Error) => void }
  >();
  const query = new Query<string>(
    (abort) =>
      new Promise((resolve, reject) => asked.set(question.value, { abort, resolve, reject })),
  );
  return { question, asked, query };
}

test("nothing is asked until somebody looks", () => {
  const { asked, query } = harness();
  expect(asked.size).toBe(0);
  expect(query.answer.busy).toBe(true);
  expect(asked.size).toBe(1);
});

for (const ending of ["answer", "failure"]) {
  test(`a late ${ending} is dropped`, async () => {
    const { question, asked, query } = harness();
    expect(query.answer.busy).toBe(true);
    question.value = "second";
    expect(query.answer.busy).toBe(true);
    expect(asked.get("first")?.abort.aborted).toBe(true);
    asked.get("second")?.resolve("new");
    if (ending === "answer") asked.get("first")?.resolve("old");
    else asked.get("first")?.reject(new Error("old"));
    await new Promise(setImmediate);
    expect(query.answer).toEqual({ busy: false, value: "new" });
  });
}

test("the previous answer stays, marked busy, until the next arrives", async () => {
  const { question, asked, query } = harness();
  expect(query.answer.value).toBeUndefined();
  asked.get("first")?.resolve("old");
  await new Promise(setImmediate);
  question.value = "second";
  expect(query.answer).toEqual({ busy: true, value: "old" });
});

test("a question that was cancelled is asked again when it is resumed", async () => {
  const { asked, query } = harness();
  const answer = query.settled();
  query.cancel();
  query.resume();
  expect(asked.get("first")?.abort.aborted).toBe(false);
  asked.get("first")?.resolve("late");
  expect(await answer).toEqual({ busy: false, value: "late" });
});
