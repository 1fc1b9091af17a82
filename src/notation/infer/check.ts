// Withdraws claims until the real parser, generator and reader all agree with the notation.
import { messageOf } from '../../support/errors.js';
import { derivedFamilies } from '../derive.js';
import { bisect } from '../generate/bisect.js';
import type { Notation } from '../notation.js';
import { parseNotation } from '../parse.js';
import { Random } from '../random.js';
import { readInput } from '../read.js';
import type { Findings } from './fields/findings.js';
import { Table } from './fields/table.js';
import { type InferenceOptions, inTurn, linesOf, type NamedInput } from './inputs.js';
import { Claims } from './print/claims.js';
import { PrintContext } from './print/context.js';
import { nameFields } from './print/names.js';
import { printNotation } from './print/notation.js';

const LF = 0x0a;
const SPACE = 0x20;
const GENERATED_SIZES = [3, 30];
const GENERATION_TRIES = 4;
/** Inputs up to this size are checked before generation is tried, so that most false claims are gone by then. */
const MAX_SMALL_BYTES = 20_000;
const MAX_SMALL_INPUTS = 30;

/** The message of what `attempt` throws. Any error counts, so that a claim that Assize cannot handle is only withdrawn. */
const faultOf = (attempt: () => void): string | undefined => {
  try {
    attempt();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
};

const canGenerate = (notation: Notation): boolean => {
  const family = derivedFamilies(notation).find(({ name }) => name === 'random');
  const random = new Random('infer');
  const builds = (size: number): boolean =>
    Array.from({ length: GENERATION_TRIES }).some(() => family?.build(random, size) !== undefined);
  return GENERATED_SIZES.every(builds);
};

const generationFault = (text: string): string | undefined => {
  let isGenerated = false;
  return faultOf(() => (isGenerated = canGenerate(parseNotation(text)))) ?? (isGenerated ? undefined : 'no input');
};

/** The input with one space between its tokens, and exactly the blank lines that its shape has. */
const tidy = ({ lines, lineCount, textLines }: Table): Buffer => {
  const bytes = Buffer.allocUnsafe(lines.bytes.length + 2 * lineCount);
  let size = 0;
  for (let line = 0; line < lineCount; line++) {
    const [first, end] = [lines.firstToken(line), lines.firstToken(line + 1)];
    const textStart = textLines.get(line);
    for (let token = first; token < (textStart ?? end); token++) {
      for (let offset = lines.start(token), last = lines.end(token); offset < last; offset++) {
        bytes[size++] = lines.bytes[offset] ?? 0;
      }
      if ((token + 1 < end || textStart !== undefined) && !lines.touchesPrevious(token + 1)) {
        bytes[size++] = SPACE;
      }
    }
    size += textStart === undefined ? 0 : bytes.write(lines.text(line, textStart), size);
    bytes[size++] = LF;
  }
  return bytes.subarray(0, size);
};

const firstDifferentLine = (a: Buffer, b: Buffer): number => {
  let line = 1;
  for (let offset = 0; offset < a.length && a[offset] === b[offset]; offset++) {
    line += Number(a[offset] === LF);
  }
  return line;
};

export interface Draft {
  readonly text: string;
  readonly claims: Claims;
}

export class Checker {
  /** The inputs that the notation accepts only once their blanks are tidied, each with the first line that changes. */
  readonly untidy = new Map<string, number>();
  /** Whether the notation gives inputs. */
  generates = false;
  readonly #findings: Findings;
  readonly #names: ReturnType<typeof nameFields>;
  readonly #withdrawn = new Set<string>();
  /** The notation that last accepted each input. */
  readonly #accepted = new Map<NamedInput, string>();
  #draft: Draft;

  constructor(findings: Findings) {
    this.#findings = findings;
    this.#names = nameFields(findings);
    this.#draft = this.#print();
  }

  get draft(): Draft {
    return this.#draft;
  }

  /** Returns why even the weakest form of the notation fails. Otherwise the draft, as it is then, accepts every input. */
  async check(inputs: readonly NamedInput[], options: InferenceOptions): Promise<string | undefined> {
    const mistake = this.#weakenUntil((text) => faultOf(() => parseNotation(text)));
    if (mistake !== undefined) {
      return mistake.replace(/^Mistake[^:]*: |\.?\n.*/gs, '');
    }
    const small = inputs.slice(0, MAX_SMALL_INPUTS).filter(({ size }) => size <= MAX_SMALL_BYTES);
    let fault = await this.#checkInputs(small, {});
    // A withdrawn claim may make way for another, so any change calls for a new check of everything.
    for (let checked: string | undefined; fault === undefined && checked !== this.#draft.text; ) {
      this.generates = this.#weakenUntil(generationFault) === undefined;
      checked = this.#draft.text;
      fault = await this.#checkInputs(inputs, options);
    }
    return fault;
  }

  /** The draft with bounds far above those of the inputs. Undefined if it has none to raise, or then gives no input. */
  widen(): string | undefined {
    const { text } = this.#print(Number.POSITIVE_INFINITY, true);
    return text !== this.#draft.text && generationFault(text) === undefined ? text : undefined;
  }

  async #checkInputs(inputs: readonly NamedInput[], options: InferenceOptions): Promise<string | undefined> {
    for await (const input of inTurn(inputs, 'checking', options)) {
      const fault = this.#accepted.get(input) === this.#draft.text ? undefined : this.#checkInput(input);
      if (fault !== undefined) {
        return `in ${input.name}, ${fault}`;
      }
      this.#accepted.set(input, this.#draft.text);
    }
    return undefined;
  }

  #checkInput(input: NamedInput): string | undefined {
    const readsAs = (bytes: Buffer) => (text: string) => faultOf(() => readInput(parseNotation(text), bytes));
    const bytes = input.read();
    if (readsAs(bytes)(this.#draft.text) === undefined) {
      return undefined;
    }
    const tidied = tidy(new Table(this.#findings.model, linesOf(input)));
    if (!tidied.equals(bytes)) {
      this.untidy.set(input.name, firstDifferentLine(bytes, tidied));
    }
    return this.#weakenUntil(readsAs(tidied));
  }

  #print(most = Number.POSITIVE_INFINITY, isWide = false): Draft {
    const claims = new Claims(this.#withdrawn, most);
    return { text: printNotation(new PrintContext(this.#findings, this.#names, claims, isWide)).join('\n'), claims };
  }

  /** Each time, withdraws the first claim that brings a fault. Nothing is withdrawn if the fault is in none of them. */
  #weakenUntil(faultIn: (text: string) => string | undefined): string | undefined {
    while (faultIn(this.#draft.text) !== undefined) {
      const fault = faultIn(this.#print(0).text);
      const { made } = this.#draft.claims;
      if (fault !== undefined) {
        return fault;
      }
      const passes = (most: number | bigint): boolean => faultIn(this.#print(Number(most)).text) === undefined;
      this.#withdrawn.add(made[Number(bisect({ passing: 0, failing: made.length }, passes).passing)] ?? '');
      this.#draft = this.#print();
    }
    return undefined;
  }
}
