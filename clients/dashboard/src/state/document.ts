import { type ReadonlySignal, computed } from "@preact/signals";
import { type Given, call } from "../api/client";
import { Scheduler } from "../gen/api/scheduler_pb";
import type { ValidateRequest, ValidateResponse } from "../gen/api/validate_pb";
import { Source } from "../xml/source";
import type { CibFile } from "./cib-file";
import { Query } from "./query";
import { type Settings, fieldsFor, language } from "./settings";

type Wanted = Partial<Pick<ValidateRequest, "commands" | "showCibText" | "showMaskedCibText">>;

/** A CIB with its findings and its text. Only the server unpacks the file, and masks it. */
export class CibDocument {
  readonly validation = new Query((signal) =>
    this.validate({ commands: language.value, showMaskedCibText: true }, signal),
  );

  private readonly maskedText = computed(() => this.validation.answer.value?.maskedCibText ?? "");

  /** It is empty if the server refuses the file. */
  readonly source = computed(() => new Source(this.maskedText.value));

  readonly sourceWithPasswords = new Query(
    async (signal) =>
      new Source((await this.validate({ showCibText: true }, signal)).cibText ?? ""),
  );

  constructor(
    readonly file: CibFile,
    private readonly settings: ReadonlySignal<Settings>,
  ) {}

  /** The file and the settings, as fields of a request. */
  get given(): Given {
    return { ...fieldsFor(this.settings.value), cibBytes: this.file.base64 };
  }

  private validate(wanted: Wanted, signal: AbortSignal): Promise<ValidateResponse> {
    return call(Scheduler.method.validate, wanted, { given: this.given, signal });
  }
}
