// Matches a pattern by following all its ways at once (Thompson's construction), so that time is linear in the text.
import type { Letters, Pattern } from './syntax.js';

/** A state with `letters` takes one character. One without leads to each of `next` at once. */
interface State {
  readonly letters?: Letters;
  readonly next: State[];
  /** The last step in which the state was reached. */
  step: number;
}

/** About how many states the pattern needs, with each count written out. */
export const sizeOf = (pattern: Pattern): number => {
  if (pattern.form === 'letters') {
    return 1;
  }
  if (pattern.form === 'repeat') {
    return (sizeOf(pattern.part) + 1) * (Number.isFinite(pattern.max) ? Math.max(1, pattern.max) : pattern.min + 1);
  }
  return pattern.parts.reduce((size, part) => size + sizeOf(part), 1);
};

const fork = (...next: State[]): State => ({ next, step: 0 });

/** The state from which `pattern` leads to `end`. */
const compile = (pattern: Pattern, end: State): State => {
  if (pattern.form === 'letters') {
    return { letters: pattern, next: [end], step: 0 };
  }
  if (pattern.form !== 'repeat') {
    return pattern.form === 'choice'
      ? fork(...pattern.parts.map((part) => compile(part, end)))
      : pattern.parts.reduceRight((next, part) => compile(part, next), end);
  }
  const { part, min, max } = pattern;
  let start = end;
  if (Number.isFinite(max)) {
    for (let count = min; count < max; count++) {
      start = fork(compile(part, start), end);
    }
  } else {
    start = fork(end);
    start.next.push(compile(part, start));
  }
  for (let count = 0; count < min; count++) {
    start = compile(part, start);
  }
  return start;
};

export class Automaton {
  readonly #end = fork();
  readonly #start: State;
  #step = 0;

  constructor(pattern: Pattern) {
    this.#start = compile(pattern, this.#end);
  }

  /** The index of the first character that no match has, the length if the text ends too early, or else undefined. */
  findMismatch(text: string): number | undefined {
    let states = this.#follow([this.#start]);
    let index = 0;
    for (const letter of text) {
      const next: State[] = [];
      for (const state of states) {
        if (state.letters?.has(letter)) {
          next.push(...state.next);
        }
      }
      if (next.length === 0) {
        return index;
      }
      states = this.#follow(next);
      index++;
    }
    return this.#end.step === this.#step ? undefined : index;
  }

  /** The states that take a character and can be reached from `pending`, which is used up, without one. */
  #follow(pending: State[]): State[] {
    const step = ++this.#step;
    const found: State[] = [];
    for (let state = pending.pop(); state !== undefined; state = pending.pop()) {
      if (state.step === step) {
        continue;
      }
      state.step = step;
      if (state.letters === undefined) {
        pending.push(...state.next);
      } else {
        found.push(state);
      }
    }
    return found;
  }
}
