// The text of a CIB, indexed for display. It is scanned rather than parsed, because it must be
// shown at the right line even when it is not well-formed.

/** A longer line, as in a CIB without line breaks, is shown as several rows. */
const LONG_LINE = 1000;

const MARKUP = /<!--[^]*?(?:-->|$)|<[\w:-]+(?:[^<>"']|"[^<"]*"|'[^<']*')*>/g;

export interface Row {
  /** The line of the file, counted from 1. */
  line: number;
  start: number;
  end: number;
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

function unescape(value: string): string {
  return value.replace(
    /&(?:(lt|gt|amp|quot|apos)|#(x[\da-fA-F]+|\d+));/g,
    (all, name?: string, digits?: string) => {
      if (name) return ENTITIES[name] ?? all;
      const code = Number(`0${digits ?? ""}`);
      return code <= 0x10ffff ? String.fromCodePoint(code) : all;
    },
  );
}

// A value may lack its closing quote, in a file that is cut short.
const ATTRIBUTE = /(\s([\w:-]+)\s*=\s*)("[^"]*"?|'[^']*'?)/g;

function attribute(tag: string, name: string): string | undefined {
  for (const [, , found, quoted = ""] of tag.matchAll(ATTRIBUTE)) {
    if (found === name) return unescape(quoted.slice(1, -1));
  }
  return undefined;
}

function splitRows(text: string): Row[] {
  const rows: Row[] = [];
  let line = 0;
  for (const { index, 1: content = "" } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    const pieces =
      content.length > LONG_LINE ? (content.match(/<?[^<]{1,1000}|</g) ?? []) : [content];
    let start = index;
    for (const piece of pieces) rows.push({ line, start, end: (start += piece.length) });
  }
  if (text) rows.pop(); // The pattern also matches the nothing after the last line.
  return rows;
}

export class Source {
  private knownRows?: Row[];
  private tagsById?: Map<string, { offset: number; tag: string }>;

  constructor(readonly text: string) {}

  get rows(): Row[] {
    return (this.knownRows ??= splitRows(this.text));
  }

  /** A line tells elements of one id apart; an id finds an element within a very long line. */
  rowOf({ line, xmlId }: { line?: number; xmlId?: string }): number | undefined {
    const ofId = xmlId ? this.rowOfId(xmlId) : undefined;
    if (!line || (ofId !== undefined && this.rows[ofId]?.line === line)) return ofId;
    if (this.rows.length === 0) return undefined;
    return Math.min(
      this.firstRowWhere((row) => row.line >= line),
      this.rows.length - 1,
    );
  }

  /** The row on which the first element with this id opens. */
  rowOfId(id: string): number | undefined {
    const offset = this.tags().get(id)?.offset;
    return offset === undefined ? undefined : this.firstRowWhere((row) => row.end > offset);
  }

  descriptionOf(id: string): string | undefined {
    return attribute(this.tags().get(id)?.tag ?? "", "description");
  }

  textOf(row: Row): string {
    return this.text.slice(row.start, row.end);
  }

  /** The rows that hold `words`, in any case. */
  search(words: string): number[] {
    const wanted = words.toLowerCase();
    if (!wanted) return [];
    return this.rows.flatMap((row, i) =>
      this.textOf(row).toLowerCase().includes(wanted) ? i : [],
    );
  }

  private tags(): Map<string, { offset: number; tag: string }> {
    if (this.tagsById) return this.tagsById;
    this.tagsById = new Map();
    for (const { 0: tag, index: offset } of this.text.matchAll(MARKUP)) {
      const id = tag.startsWith("<!--") ? undefined : attribute(tag, "id");
      if (id !== undefined && !this.tagsById.has(id)) this.tagsById.set(id, { offset, tag });
    }
    return this.tagsById;
  }

  private firstRowWhere(reached: (row: Row) => boolean): number {
    let [low, high] = [0, this.rows.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const row = this.rows[middle];
      if (row && reached(row)) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
