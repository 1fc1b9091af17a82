import { required } from '../../../support/required.js';
import type { Findings } from '../fields/findings.js';
import { type FieldSeries, fieldOf, isArray, type Level, type Series } from '../fields/model.js';
import type { Length, Variable } from '../shape/shape.js';
import type { Claims } from './claims.js';

/** What is shared while one notation is printed. */
export class PrintContext {
  readonly findings: Findings;
  readonly claims: Claims;
  /** The levels whose row numbers have been used. */
  readonly numbered = new Set<Level | undefined>();
  /** The conditions that go after the statement that is being printed. */
  readonly conditions: string[] = [];
  readonly #names: ReadonlyMap<FieldSeries, string>;
  readonly #renamed = new Map<FieldSeries, string>();

  constructor(findings: Findings, names: ReadonlyMap<FieldSeries, string>, claims: Claims) {
    this.findings = findings;
    this.claims = claims;
    this.#names = names;
  }

  nameOf(field: FieldSeries): string {
    return this.#renamed.get(field) ?? required(this.#names.get(field), 'a name');
  }

  /** Names the ends of a graph's edges, as the notation does. */
  nameEnds(from: FieldSeries, to: FieldSeries): void {
    const suffix = this.#renamed.size === 0 ? '' : this.#renamed.size / 2 + 1;
    this.#renamed.set(from, `from${suffix}`).set(to, `to${suffix}`);
  }

  /** A key for a claim about a field. */
  keyOf(field: FieldSeries, claim: string): string {
    return `${this.#names.get(field)} ${claim}`;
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

  /** `level` is that of the line on which the length is used. */
  printLength(length: Length, level: Level): string {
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
