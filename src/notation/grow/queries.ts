// One occurrence of a repeat of queries in an input, with the means to make other rounds for it.
import { itemAt, required } from '../../support/required.js';
import { unlessInvalid } from '../errors.js';
import { greatest, type Int, least, sameTypeAs } from '../exact.js';
import { type Condition, fieldsUsedBy, getArray, holds } from '../field.js';
import { flatten, isPresent, isRepeat, type Layout, type RepeatLayout } from '../layout.js';
import { evaluateLength } from '../length.js';
import type { Notation } from '../notation.js';
import { lengthsOf } from '../reduce/delete-elements.js';
import type { Value, Values } from '../values.js';
import { isSingle, kindFieldsOf, withRoomFor } from './repeats.js';
import type { Round } from './rounds.js';

type OperandLayout = Extract<Layout, { kind: 'integer' | 'string' }>;

/** Picks a number for the operand with this index, or for its length or one of its letters. */
export type Chooser = (low: Int, high: Int, operand: number) => Int;

/** What the rounds of one kind share. */
interface Form {
  readonly layouts: readonly OperandLayout[];
  readonly operands: readonly number[];
  readonly conditions: readonly Condition[];
}

/** A field that is ordered across all the rounds, such as the time of an event, stays in its place when they move. */
const isPinned = (layout: Layout): boolean =>
  layout.kind === 'integer' && layout.length === undefined && layout.onlyIn === undefined && layout.sorted;

const chooseText = (alphabet: readonly string[], length: Int, choose: (last: number) => Int): string =>
  Array.from({ length: Number(length) }, () => itemAt(alphabet, Number(choose(alphabet.length - 1)))).join('');

export class Queries {
  readonly drawn: readonly Round[];
  readonly byKind = new Map<string, Round[]>();
  readonly #notation: Notation;
  readonly #layout: RepeatLayout;
  readonly #scope: Values;
  /** `#scope` with the values of the round that is being made. */
  readonly #round: Values;
  readonly #forms = new Map<string, Form>();

  /** `examples` are rounds from elsewhere, which stand for the kinds that were not drawn here. */
  constructor(notation: Notation, layout: RepeatLayout, scope: Values, examples: readonly Round[] = []) {
    this.#notation = notation;
    this.#layout = layout;
    this.#scope = scope;
    this.#round = { ...scope };
    const columns = layout.fields.map((field) => getArray(scope, field));
    const kindColumns = kindFieldsOf(layout).map((field) => getArray(scope, field));
    this.drawn = itemAt(columns, 0).map((_, index) => {
      const cells = columns.map((column) => itemAt(column, index));
      return this.#file(kindColumns.map((column) => column[index]).join('\n'), cells);
    });
    for (const { kind, cells } of examples.filter((example) => !this.byKind.has(example.kind))) {
      this.#file(kind, cells);
    }
  }

  /** One round of each kind. */
  get examples(): Round[] {
    return [...this.byKind.values()].map((rounds) => itemAt(rounds, 0));
  }

  #file(kind: string, cells: readonly Value[]): Round {
    const form = this.#forms.get(kind) ?? this.#formOf(cells);
    const sameKind = this.byKind.get(kind) ?? [];
    const round = { kind, cells, operands: form.operands };
    sameKind.push(round);
    this.#forms.set(kind, form);
    this.byKind.set(kind, sameKind);
    return round;
  }

  #load(cells: readonly Value[]): Values {
    for (const [index, { name }] of this.#layout.fields.entries()) {
      this.#round[name] = itemAt(cells, index);
    }
    return this.#round;
  }

  #formOf(cells: readonly Value[]): Form {
    const { body, fields } = this.#layout;
    const round = this.#load(cells);
    const fixed = [...kindFieldsOf(this.#layout), ...fieldsUsedBy(flatten(body).flatMap(lengthsOf))];
    const layouts = body
      .filter((layout) => layout.kind === 'integer' || layout.kind === 'string')
      .filter((one) => isSingle(one) && isPresent(one, round) && !isPinned(one) && !fixed.includes(one.field));
    const inner = body.filter(isRepeat).flatMap((repeat) => repeat.fields);
    return {
      layouts,
      operands: layouts.map(({ field }) => fields.findIndex(({ name }) => name === field.name)),
      conditions: this.#notation.roundConditions.filter(
        ({ uses }) => layouts.some(({ field }) => uses.includes(field)) && !uses.some((used) => inner.includes(used)),
      ),
    };
  }

  /**
   * A round for `position`, from 0, that is like `model` but for its operands. Those start with `given`, and the rest are
   * chosen. Undefined if they break a bound or a condition.
   */
  make(model: Round, position: number, given: readonly Value[], choose: Chooser): Round | undefined {
    const { layouts, operands, conditions } = required(this.#forms.get(model.kind), model.kind);
    const cells = [...model.cells];
    const round = this.#load(cells);
    if (this.#layout.position !== undefined) {
      round[this.#layout.position.name] = position + 1;
    }
    for (const [operand, layout] of layouts.entries()) {
      const value = unlessInvalid(() =>
        this.#operand(layout, given[operand], (low, high) => choose(low, high, operand)),
      );
      if (value === undefined) {
        return undefined;
      }
      round[layout.field.name] = value;
      cells[itemAt(operands, operand)] = value;
    }
    return conditions.every((condition) => holds(condition, round)) ? { ...model, cells } : undefined;
  }

  #operand(layout: OperandLayout, given: Value | undefined, choose: (low: Int, high: Int) => Int): Value | undefined {
    const { field } = layout;
    const low = greatest(field.low.evaluate(this.#round), field.range.min);
    const high = least(field.high.evaluate(this.#round), field.range.max);
    const isWithin = (number: Int): boolean => low <= number && number <= high;
    if (low > high) {
      return undefined;
    }
    if (layout.kind === 'integer') {
      const number = given ?? choose(low, high);
      return typeof number !== 'string' && isWithin(number as Int)
        ? sameTypeAs(this.#round[field.name], number as Int)
        : undefined;
    }
    const text = given ?? chooseText(layout.alphabet, choose(low, high), (last) => choose(0, last));
    return typeof text === 'string' && isWithin(text.length) ? text : undefined;
  }

  /** The fewest rounds that the repeat can have, from `length` up. */
  lengthFrom(length: number): number {
    return evaluateLength(this.#layout.count, withRoomFor(this.#layout, this.#scope, length));
  }

  /** The scope with these rounds in place of those that were drawn. */
  withRounds(rounds: readonly Round[]): Values {
    const { fields, body } = this.#layout;
    const columns = fields.map((field, index) => {
      const pinned = body.some((one) => isPinned(one) && isSingle(one) && one.field === field) ? this.drawn : [];
      return [field.name, rounds.map((round, position) => itemAt((pinned[position] ?? round).cells, index))];
    });
    const isResized = rounds.length !== this.drawn.length;
    return {
      ...(isResized ? withRoomFor(this.#layout, this.#scope, rounds.length) : this.#scope),
      ...Object.fromEntries(columns),
    };
  }
}
