// Where the values of each field lie in one input.
import { required } from '../../../support/required.js';
import type { Lines } from '../lines.js';
import { type Listener, Matcher } from '../shape/match.js';
import type { Item, Kinds, Repeat, Row } from '../shape/shape.js';
import { areAligned, type Level, levelOf, type Model } from './model.js';

/** A list of numbers in 4 bytes each. */
class Indexes {
  length = 0;
  #items = new Uint32Array(4);

  push(value: number): void {
    this.#reserve(1);
    this.#items[this.length++] = value;
  }

  /** Adds `count` numbers, from `first` on and `step` apart. */
  pushSteps(first: number, step: number, count: number): void {
    this.#reserve(count);
    const { length } = this;
    const items = this.#items;
    for (let index = 0; index < count; index++) {
      items[length + index] = first + index * step;
    }
    this.length += count;
  }

  #reserve(count: number): void {
    if (this.length + count > this.#items.length) {
      const items = new Uint32Array(2 * (this.length + count));
      items.set(this.#items);
      this.#items = items;
    }
  }

  get items(): Uint32Array {
    return this.#items.subarray(0, this.length);
  }
}

interface LevelRows {
  count: number;
  /** For each row of the parent, how many rows this level has up to its end. */
  readonly ends: Indexes;
}

/** Calls `visit` for each run of rows. `ends` is the row after each run. */
export const forEachRun = (ends: Uint32Array, visit: (start: number, end: number, run: number) => void): void => {
  let start = 0;
  for (let run = 0; run < ends.length; run++) {
    const end = ends[run] ?? 0;
    visit(start, end, run);
    start = end;
  }
};

export class Table implements Listener {
  readonly lines: Lines;
  /** Whether the input has the model's shape. If not, nothing else here may be used. */
  readonly fits: boolean;
  /** How many lines the shape took, with the blank ones at the end. */
  readonly lineCount: number;
  /** The lines that end with text, each with the first token of its text. */
  readonly textLines = new Map<number, number>();
  readonly #model: Model;
  readonly #tokens = new Map<Item, Indexes>();
  readonly #textLineNumbers = new Map<Item, Indexes>();
  readonly #rows = new Map<Repeat | Row | Item, LevelRows>();
  readonly #rowsOfKinds = new Map<Kinds, LevelRows[]>();

  constructor(model: Model, lines: Lines) {
    this.lines = lines;
    this.#model = model;
    for (const item of model.fields.keys()) {
      this.#tokens.set(item, new Indexes());
      this.#textLineNumbers.set(item, new Indexes());
    }
    for (const owner of model.levels.keys()) {
      this.#rows.set(owner, { count: 0, ends: new Indexes() });
    }
    const { fits, cursor } = new Matcher(this).whole(model.shape, lines);
    this.fits = fits;
    this.lineCount = cursor.line;
  }

  onItem(item: Item, first: number, end: number, line: number): void {
    const tokens = required(this.#tokens.get(item), 'a field');
    if (item.type === 'single') {
      tokens.push(first);
      return;
    }
    if (item.type === 'text') {
      tokens.push(first);
      this.#textLineNumbers.get(item)?.push(line);
      this.textLines.set(line, first);
      return;
    }
    tokens.pushSteps(first, 1, end - first);
    this.#rowsOf(item).ends.push(tokens.length);
  }

  onKind(kinds: Kinds, row: Row): void {
    let rows = this.#rowsOfKinds.get(kinds);
    if (rows === undefined) {
      rows = [...kinds.rows.values()].map((other) => this.#rowsOf(other));
      this.#rowsOfKinds.set(kinds, rows);
    }
    this.#rowsOf(row).count++;
    for (const { count, ends } of rows) {
      ends.push(count);
    }
  }

  onRoundEnd(repeat: Repeat): void {
    this.#rowsOf(repeat).count++;
  }

  onPlainRounds(repeat: Repeat, items: readonly Item[], first: number, rounds: number): void {
    for (const [index, item] of items.entries()) {
      required(this.#tokens.get(item), 'a field').pushSteps(first + index, items.length, rounds);
    }
    this.#rowsOf(repeat).count += rounds;
  }

  onRepeatEnd(repeat: Repeat): void {
    const { count, ends } = this.#rowsOf(repeat);
    ends.push(count);
  }

  /** The token of each of the item's values. For text, its first. */
  tokensOf(item: Item): Uint32Array {
    return required(this.#tokens.get(item), 'a field').items;
  }

  textsOf(item: Item, most = Number.POSITIVE_INFINITY): string[] {
    const { lines } = this;
    const tokens = this.tokensOf(item).subarray(0, most);
    const lineNumbers = required(this.#textLineNumbers.get(item), 'a field').items;
    const texts = new Array<string>(tokens.length);
    for (let row = 0; row < tokens.length; row++) {
      const token = tokens[row] ?? 0;
      texts[row] = item.type === 'text' ? lines.text(lineNumbers[row] ?? 0, token) : lines.word(token);
    }
    return texts;
  }

  /** For each row of `outer`, which is `level` or lies around it, how many rows `level` has up to its end. */
  endsOf(level: Level, outer: Level = required(level.parent, 'an outer level')): Uint32Array {
    if (areAligned(level, outer)) {
      return new Uint32Array(this.rowCount(level)).map((_, row) => row + 1);
    }
    const { items } = this.#rowsOf(required(level.owner, 'an outer level')).ends;
    const parent = required(level.parent, 'an outer level');
    return parent === outer ? items : this.endsOf(parent, outer).map((end) => items[end - 1] ?? 0);
  }

  rowCount({ owner }: Level): number {
    return owner === undefined ? 1 : (this.endsOf(levelOf(this.#model, owner)).at(-1) ?? 0);
  }

  #rowsOf(owner: Repeat | Row | Item): LevelRows {
    return required(this.#rows.get(owner), 'a level');
  }
}
