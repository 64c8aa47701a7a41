// The saved inputs of one cluster, and what the server tells of them.

import { signal } from "@preact/signals";
import { type Given, callForFile, lastOf, stream } from "../api/client";
import { Format } from "../gen/api/common_pb";
import type { HistoryResponse } from "../gen/api/history_pb";
import { Scheduler } from "../gen/api/scheduler_pb";
import { readCibFile } from "../state/cib-file";
import { type Cluster, clusterIn, clusterOf, pathOf, seriesAmong } from "../state/delivery";
import { type Ongoing, Query } from "../state/query";
import { plural } from "../ui/words";

export class Timeline {
  readonly kind = "timeline";
  readonly search = signal("");
  /** The number of the incident whose entries are shown. */
  readonly chosen = signal<number | undefined>(undefined);

  /** While it is busy, only its progress is filled in. */
  readonly baseline = new Query<HistoryResponse | undefined>((signal, report) => {
    const options = { given: this.given, signal };
    return lastOf(stream(Scheduler.method.history, { format: Format.JSONL }, options), report);
  });

  private constructor(
    private readonly files: File[],
    private readonly given: Given,
  ) {}

  static async of(files: File[]): Promise<Timeline> {
    const saved = seriesAmong(files).map(async (file) => ({
      name: pathOf(file),
      content: (await readCibFile(file)).base64,
    }));
    return new Timeline(files, { files: await Promise.all(saved) });
  }

  get name(): string {
    const [first, second] = seriesAmong(this.files).map(pathOf);
    if (!second) return first ?? "";
    return first?.includes("/") ? first.replace(/\/.*/, "") : plural(this.files.length, "file");
  }

  get queries(): Ongoing[] {
    return [this.baseline];
  }

  postMortem(signal: AbortSignal): Promise<Blob> {
    const request = { format: Format.MARKDOWN };
    return callForFile(Scheduler.method.history, request, { given: this.given, signal });
  }

  /** `input` is an entry's. A member of one archive among several has that one's name before it. */
  clusterAt(input: string): Promise<Cluster> {
    const files = seriesAmong(this.files);
    const loose = files.find((file) => pathOf(file) === input);
    if (loose) return clusterOf(loose, this.files);
    const holder = files.find((file) => input.startsWith(`${pathOf(file)}/`));
    if (holder) return clusterIn(holder, input.slice(pathOf(holder).length + 1));
    return clusterIn(files[0] ?? new File([], input), input);
  }
}
