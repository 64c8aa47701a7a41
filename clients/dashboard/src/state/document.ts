import { computed } from "@preact/signals";
import { call } from "../api/client";
import { Scheduler } from "../gen/api/scheduler_pb";
import { Source, maskSecrets } from "../xml/source";
import { type CibFile, textOf } from "./cib-file";
import { Query } from "./query";

/** A CIB with its text and its validation findings. */
export class CibDocument {
  readonly validation = new Query((signal) =>
    call(
      Scheduler.method.validate,
      { showCibText: true },
      { files: { cibBytes: this.file.base64 }, signal },
    ),
  );

  /** Browsers cannot unpack bzip2 or xz, so the server's text is used unless it refuses the file. */
  readonly text = new Query(() => {
    const { value, busy } = this.validation.answer;
    if (busy) return new Promise<string>(() => undefined);
    return value?.cibText ? Promise.resolve(value.cibText) : textOf(this.file.content);
  });

  /** The text with its passwords masked. */
  readonly source = computed(() => new Source(maskSecrets(this.text.answer.value ?? "")));

  constructor(readonly file: CibFile) {}
}
