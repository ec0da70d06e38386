export class Emitter<Value = void> {
  readonly #listeners = new Set<(value: Value) => void>();

  on(listener: (value: Value) => void, until?: AbortSignal): void {
    if (until?.aborted) return;
    this.#listeners.add(listener);
    until?.addEventListener('abort', () => this.#listeners.delete(listener), { once: true });
  }

  emit(value: Value): void {
    for (const listener of Array.from(this.#listeners)) listener(value);
  }
}
