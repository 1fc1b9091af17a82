// Matches a pattern by following all its ways at once (Thompson's construction), so that time is linear in the text.
import { KnownMatches } from './known-matches.js';
import type { Letters, Pattern } from './syntax.js';

/** A state that leads to each of `next` at once. */
interface Fork {
  readonly next: State[];
  /** The last step in which the state was reached. */
  step: number;
}

/** A state that takes `min` to `max` characters. One serves `[a-z]{1,100000}`, however many ways are inside it. */
interface Run extends Fork {
  readonly letters: Letters;
  readonly min: number;
  readonly max: number;
  /** The steps in which the ways entered, in rising order. Those before `oldest` have taken too many characters. */
  readonly entries: number[];
  oldest: number;
}

type State = Fork | Run;

/** About how many states the pattern needs, with each count of a group written out. */
export const sizeOf = (pattern: Pattern): number => {
  if (pattern.form === 'letters' || (pattern.form === 'repeat' && pattern.part.form === 'letters')) {
    return 1;
  }
  if (pattern.form === 'repeat') {
    return (sizeOf(pattern.part) + 1) * (Number.isFinite(pattern.max) ? Math.max(1, pattern.max) : pattern.min + 1);
  }
  return pattern.parts.reduce((size, part) => size + sizeOf(part), 1);
};

const fork = (...next: State[]): Fork => ({ next, step: 0 });

const run = (letters: Letters, min: number, max: number, end: State): Run => ({
  ...fork(end),
  letters,
  min,
  max,
  entries: [],
  oldest: 0,
});

/** The state from which `pattern` leads to `end`. */
const compile = (pattern: Pattern, end: State): State => {
  if (pattern.form === 'letters') {
    return run(pattern, 1, 1, end);
  }
  if (pattern.form !== 'repeat') {
    return pattern.form === 'choice'
      ? fork(...pattern.parts.map((part) => compile(part, end)))
      : pattern.parts.reduceRight((next, part) => compile(part, next), end);
  }
  const { part, min, max } = pattern;
  if (part.form === 'letters') {
    return max === 0 ? end : run(part, min, max, end);
  }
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

const clear = (state: Run): void => {
  state.entries.length = 0;
  state.oldest = 0;
};

export class Automaton {
  readonly #end = fork();
  readonly #start: State;
  readonly #known: KnownMatches;
  /** The runs that some way is inside. */
  #active: Run[] = [];
  #step = 0;

  constructor(pattern: Pattern) {
    this.#start = compile(pattern, this.#end);
    this.#known = new KnownMatches(pattern);
  }

  /** The index of the first character that no match has, the length if the text ends too early, or else undefined. */
  findMismatch(text: string): number | undefined {
    if (this.#known.has(text)) {
      return undefined;
    }
    this.#active.splice(0).forEach(clear);
    this.#step++;
    this.#enter([this.#start]);
    let index = 0;
    for (const letter of text) {
      this.#step++;
      const reached = this.#take(letter);
      if (reached.length === 0 && this.#active.length === 0) {
        return index;
      }
      this.#enter(reached);
      index++;
    }
    if (this.#end.step !== this.#step) {
      return index;
    }
    this.#known.add(text);
    return undefined;
  }

  /** Moves every way on by one character, and returns the states after the runs that may end with it. */
  #take(letter: string): State[] {
    const reached: State[] = [];
    this.#active = this.#active.filter((state) => {
      const taken = this.#step - (state.entries[state.oldest] ?? 0);
      const fits = state.letters.has(letter);
      if (fits && taken >= state.min) {
        reached.push(...state.next);
      }
      if (!fits || (taken === state.max && ++state.oldest === state.entries.length)) {
        clear(state);
      }
      return state.entries.length > 0;
    });
    return reached;
  }

  /** Enters `pending`, which is used up, and the states that follow those with no character. */
  #enter(pending: State[]): void {
    for (let state = pending.pop(); state !== undefined; state = pending.pop()) {
      if (state.step === this.#step) {
        continue;
      }
      state.step = this.#step;
      if ('letters' in state && state.entries.push(this.#step) === 1) {
        this.#active.push(state);
      }
      if (!('letters' in state) || state.min === 0) {
        pending.push(...state.next);
      }
    }
  }
}
