import { required } from '../../../support/required.js';
import type { Findings } from '../fields/findings.js';
import { countOf, type FieldSeries, fieldOf, isArray, type Level, type Series } from '../fields/model.js';
import type { Length, Variable } from '../shape/shape.js';
import type { Claims } from './claims.js';

/** What is shared while one notation is printed. */
export class PrintContext {
  readonly findings: Findings;
  readonly claims: Claims;
  /** Whether fixed bounds are printed far wider than the inputs show. */
  readonly isWide: boolean;
  /** The levels whose row numbers have been used. */
  readonly numbered = new Set<Level | undefined>();
  /** The conditions that go after the statement that is being printed. */
  readonly conditions: string[] = [];
  readonly #names: ReadonlyMap<FieldSeries, string>;
  readonly #renamed = new Map<FieldSeries, string>();

  constructor(findings: Findings, names: ReadonlyMap<FieldSeries, string>, claims: Claims, isWide: boolean) {
    this.findings = findings;
    this.claims = claims;
    this.isWide = isWide;
    this.#names = names;
  }

  nameOf(field: FieldSeries): string {
    return this.#renamed.get(field) ?? required(this.#names.get(field), 'a name');
  }

  /** Gives a field the name that a statement like `tree(n)` gives it: `from`, then `from2` and so on. */
  rename(field: FieldSeries, name: string): void {
    const count = [...this.#renamed.values()].filter((other) => other.replace(/\d+$/, '') === name).length;
    this.#renamed.set(field, count === 0 ? name : `${name}${count + 1}`);
  }

  /** A key for a claim about a field. */
  keyOf(field: FieldSeries, claim: string): string {
    return `${[...this.findings.model.fields.values()].indexOf(field)} ${claim}`;
  }

  /** The evidence for a structure that chance gives about once in as many tries as the level has rows. */
  sizeBitsOf(level: Level): number {
    const { model } = this.findings;
    const { of } = countOf(level);
    return of === undefined ? 0 : this.findings.rangeOf(fieldOf(model, of)).sizeBits;
  }

  /** The name of a level's row number. */
  numberOf(level: Level): string {
    this.numbered.add(level);
    return isArray(level) && level.parent?.parent !== undefined ? 'j' : 'i';
  }

  /** `series` as an expression in the bounds of a field of `level`. */
  refer(series: Series, level: Level): string {
    if (series.type !== 'field') {
      return this.numberOf(series.level);
    }
    const name = this.nameOf(series);
    if (isArray(series.level)) {
      return `${name}[${this.numberOf(level)}]`;
    }
    return this.findings.of(series).type === 'string' ? `len(${name})` : name;
  }

  /** `line` is the level of the line on which the length is used. A kind of line has its repeat's round. */
  printLength(length: Length, line: Level): string {
    const level = line.owner?.type === 'row' ? required(line.parent, 'a repeat') : line;
    const nameOf = ({ of, use }: Variable): string => {
      if (of.type === 'round') {
        return this.numberOf(level);
      }
      const name = this.nameOf(fieldOf(this.findings.model, of));
      if (use === 'element') {
        return `${name}[${this.numberOf(level)}]`;
      }
      return use === 'value' ? name : `${use === 'sum' ? 'sum' : 'len'}(${name})`;
    };
    return length.print(nameOf);
  }
}
