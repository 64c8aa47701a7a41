// Several clusters, and the server's audit of them.

import { type Given, callForFile, lastOf, stream } from "../api/client";
import type { AuditResponse } from "../gen/api/audit_pb";
import { Format } from "../gen/api/common_pb";
import { Scheduler } from "../gen/api/scheduler_pb";
import { readCibFile } from "../state/cib-file";
import { type Cluster, cibsAmong, clusterOf, corosyncFor, pathOf } from "../state/delivery";
import { type Ongoing, Query } from "../state/query";
import { language } from "../state/settings";

export class Fleet {
  readonly kind = "fleet";

  /** While it is busy, only its progress is filled in. */
  readonly baseline = new Query<AuditResponse | undefined>((signal, report) => {
    const request = { format: Format.JSONL, commands: language.value };
    return lastOf(stream(Scheduler.method.audit, request, { given: this.given, signal }), report);
  });

  private constructor(
    private readonly files: File[],
    private readonly given: Given,
  ) {}

  static async of(files: File[]): Promise<Fleet> {
    const clusters = cibsAmong(files).map(async (file) => ({
      source: pathOf(file),
      cibBytes: (await readCibFile(file)).base64,
      corosync: (await corosyncFor(file, files))?.text ?? "",
    }));
    return new Fleet(files, { clusters: await Promise.all(clusters) });
  }

  get size(): number {
    return cibsAmong(this.files).length;
  }

  get queries(): Ongoing[] {
    return [this.baseline];
  }

  report(signal: AbortSignal): Promise<Blob> {
    const request = { format: Format.MARKDOWN, commands: language.value };
    return callForFile(Scheduler.method.audit, request, { given: this.given, signal });
  }

  /** `index` is a row's. */
  cluster(index: number): Promise<Cluster> {
    return clusterOf(cibsAmong(this.files)[index] ?? new File([], ""), this.files);
  }
}
