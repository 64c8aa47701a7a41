import { computed, signal } from "@preact/signals";

/** A value with undo and redo. */
export class History<T> {
  private readonly state;
  private readonly present;

  constructor(first: T) {
    this.state = signal({ past: [] as T[], present: first, future: [] as T[] });
    this.present = computed(() => this.state.value.present);
  }

  get value(): T {
    return this.present.value;
  }

  get canUndo(): boolean {
    return this.state.value.past.length > 0;
  }

  get canRedo(): boolean {
    return this.state.value.future.length > 0;
  }

  set(next: T): void {
    const { past, present } = this.state.value;
    this.state.value = { past: [...past, present], present: next, future: [] };
  }

  readonly undo = (): void => {
    const { past, present, future } = this.state.value;
    const previous = past.at(-1);
    if (previous === undefined) return;
    this.state.value = { past: past.slice(0, -1), present: previous, future: [present, ...future] };
  };

  readonly redo = (): void => {
    const { past, present, future } = this.state.value;
    const [next, ...rest] = future;
    if (next !== undefined)
      this.state.value = { past: [...past, present], present: next, future: rest };
  };
}
