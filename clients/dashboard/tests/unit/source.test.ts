import { expect, test } from "@playwright/test";
import { Source } from "../../src/xml/source";

test("an id is found in either quotes, but not in a comment or in another attribute", () => {
  const source = new Source(
    `<!-- <a id="x"/> -->\r\n<b id-ref="x" description='id="x"'/>\r<c\n id = 'x' description="a &lt; &#x62;"/>`,
  );
  expect(source.rowOf({ xmlId: "x" })).toBe(2);
  expect(source.descriptionOf("x")).toBe("a < b");
  expect(source.rowOf({ xmlId: "y" })).toBeUndefined();
});

test("a line tells elements of one id apart", () => {
  expect(new Source('<a id="x"/>\n<b id="x"/>\n').rowOf({ xmlId: "x", line: 2 })).toBe(1);
});

test("a file of one line is shown in rows, among which an id is found", () => {
  const source = new Source(Array.from({ length: 200 }, (_, i) => `<a id="r${i}"/>`).join(""));
  expect(source.rowOf({ xmlId: "r150", line: 1 })).toBe(150);
  expect(source.rows.every((row) => row.line === 1)).toBe(true);
});

test("the last line is kept, with or without a line end", () => {
  for (const text of ["a\nb", "a\nb\n"]) {
    const source = new Source(text);
    expect(source.rows.map((row) => source.textOf(row))).toEqual(["a", "b"]);
  }
});
