import { type ReadonlySignal, type Signal, computed, effect, signal } from "@preact/signals";
import { Problem } from "../api/client";

export interface Answer<T> {
  /**
   * While `busy`, this is a part of the answer, or the answer to the previous question. Beside a
   * `problem`, it is the part that had come.
   */
  value?: T;
  problem?: Problem;
  busy: boolean;
}

/** Starts the work, or returns nothing if there is no question. May `report` parts of the answer. */
export type Ask<T> = (abort: AbortSignal, report: (part?: T) => void) => Promise<T> | undefined;

export type Ongoing = Pick<Query<unknown>, "cancel" | "resume">;

/**
 * An answer that follows the signals which `ask` reads before its first `await`.
 *
 * It asks only when somebody looks. Each question writes to a slot of its own, so a late response
 * has nowhere to land but a slot that nobody reads.
 */
export class Query<T> {
  private readonly run: Signal<{ ask: Ask<T> }>;
  private readonly slot: ReadonlySignal<Signal<Answer<T>>>;
  private controller = new AbortController();
  private latest: T | undefined;
  private unanswered = false;

  constructor(ask: Ask<T>) {
    this.run = signal({ ask });
    this.slot = computed(() => this.start(this.run.value.ask));
  }

  get answer(): Answer<T> {
    return this.slot.value.value;
  }

  readonly retry = (): void => {
    this.run.value = { ...this.run.value };
  };

  cancel(): void {
    this.controller.abort();
  }

  /** Asks again if the question was cancelled before its answer came. */
  resume(): void {
    if (this.unanswered && this.controller.signal.aborted) this.retry();
  }

  /** Asks, and waits until there is an answer or a problem. */
  settled(): Promise<Answer<T>> {
    let stop: (() => void) | undefined;
    return new Promise<Answer<T>>((resolve) => {
      stop = effect(() => {
        if (!this.answer.busy) resolve(this.answer);
      });
    }).finally(stop);
  }

  private start(ask: Ask<T>): Signal<Answer<T>> {
    this.cancel();
    this.controller = new AbortController();
    const abort = this.controller.signal;
    const slot = signal<Answer<T>>({ busy: true, value: this.latest });
    const publish = (answer: Answer<T>): void => {
      if (abort.aborted) return;
      this.latest = answer.value;
      this.unanswered = answer.busy;
      slot.value = answer;
    };
    this.unanswered = true;
    let part: T | undefined;
    const work = ask(abort, (value) => publish({ busy: true, value: (part = value) }));
    if (!work) publish({ busy: false });
    work?.then(
      (value) => publish({ busy: false, value }),
      (thrown: unknown) => publish({ busy: false, value: part, problem: Problem.from(thrown) }),
    );
    return slot;
  }
}
