/** A map that drops each entry a fixed time after it was set. Its timers do not keep the process running. */
export class ExpiringMap<Key, Value> {
  readonly #entries = new Map<Key, { value: Value; expiresAt: number; timer: NodeJS.Timeout }>();
  readonly #lifeMs: number;

  constructor(lifeMs: number) {
    this.#lifeMs = lifeMs;
  }

  get(key: Key): Value | undefined {
    return this.#entries.get(key)?.value;
  }

  expiryOf(key: Key): number | undefined {
    return this.#entries.get(key)?.expiresAt;
  }

  values(): Value[] {
    return [...this.#entries.values()].map(({ value }) => value);
  }

  set(key: Key, value: Value): void {
    this.delete(key);
    const timer = setTimeout(() => this.#entries.delete(key), this.#lifeMs).unref();
    this.#entries.set(key, { value, expiresAt: Date.now() + this.#lifeMs, timer });
  }

  delete(key: Key): void {
    clearTimeout(this.#entries.get(key)?.timer);
    this.#entries.delete(key);
  }
}
