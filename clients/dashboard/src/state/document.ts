import { computed } from "@preact/signals";
import { call } from "../api/client";
import { Scheduler } from "../gen/api/scheduler_pb";
import { Source } from "../xml/source";
import { type CibFile, textOf } from "./cib-file";
import { Query } from "./query";

/** A CIB with its text and its validation findings. */
export class CibDocument {
  readonly validation = new Query((signal) =>
    call(
      Scheduler.method.validate,
      { showMaskedCibText: true },
      { files: { cibBytes: this.file.base64 }, signal },
    ),
  );

  /** The text as the server masks it. It is empty if the server refuses the file. */
  readonly source = computed(() => new Source(this.validation.answer.value?.maskedCibText ?? ""));

  /** Browsers cannot unpack bzip2 or xz, so the server's text is used unless it refuses the file. */
  readonly textWithPasswords = new Query((signal) =>
    call(
      Scheduler.method.validate,
      { showCibText: true },
      { files: { cibBytes: this.file.base64 }, signal },
    ).then(
      ({ cibText = "" }) => cibText,
      () => textOf(this.file.content),
    ),
  );

  constructor(readonly file: CibFile) {}
}
