// Withdraws claims until the real parser, generator and reader all agree with the notation.
import { AssizeError } from '../../support/errors.js';
import { derivedFamilies } from '../derive.js';
import { bisect } from '../generate/bisect.js';
import type { Notation } from '../notation.js';
import { parseNotation } from '../parse.js';
import { Random } from '../random.js';
import { readInput } from '../read.js';
import type { Findings } from './fields/findings.js';
import { Table } from './fields/table.js';
import { Lines } from './lines.js';
import { Claims } from './print/claims.js';
import { PrintContext } from './print/context.js';
import { nameFields } from './print/names.js';
import { printNotation } from './print/notation.js';

const GENERATED_SIZES = [3, 30];
const GENERATION_TRIES = 4;

/** The message of the mistake in the notation or the input that `attempt` throws. */
const faultOf = (attempt: () => void): string | undefined => {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (error instanceof AssizeError) {
      return error.message;
    }
    throw error;
  }
};

const canGenerate = (notation: Notation): boolean => {
  const family = derivedFamilies(notation).find(({ name }) => name === 'random');
  const random = new Random('infer');
  const builds = (size: number): boolean =>
    Array.from({ length: GENERATION_TRIES }).some(() => family?.build(random, size) !== undefined);
  return GENERATED_SIZES.every(builds);
};

/** The input with one space between its tokens, and exactly the blank lines that its shape has. */
const tidy = ({ lines, lineCount, textLines }: Table): Buffer => {
  const bytes = Buffer.allocUnsafe(lines.bytes.length + lineCount);
  let size = 0;
  for (let line = 0; line < lineCount; line++) {
    const [first, end] = [lines.firstToken(line), lines.firstToken(line + 1)];
    const textStart = textLines.get(line) ?? end;
    for (let token = first; token < textStart; token++) {
      for (let offset = lines.start(token), last = lines.end(token); offset < last; offset++) {
        bytes[size++] = lines.bytes[offset] ?? 0;
      }
      size += token + 1 < end ? bytes.write(' ', size) : 0;
    }
    size += bytes.write(`${textStart < end ? lines.text(line, textStart) : ''}\n`, size);
  }
  return bytes.subarray(0, size);
};

export interface Draft {
  readonly text: string;
  readonly claims: Claims;
}

export class Checker {
  /** The inputs that the notation accepts only once their blanks are tidied. */
  readonly untidy: string[] = [];
  readonly #findings: Findings;
  readonly #names: ReturnType<typeof nameFields>;
  readonly #withdrawn = new Set<string>();
  #draft: Draft;

  constructor(findings: Findings) {
    this.#findings = findings;
    this.#names = nameFields(findings);
    this.#draft = this.#print();
  }

  get draft(): Draft {
    return this.#draft;
  }

  /** Returns the mistake in the notation, if even its weakest form has one. */
  checkSyntax(): string | undefined {
    return this.#weakenUntil((text) => faultOf(() => parseNotation(text)));
  }

  /** Returns whether some form of the notation gives inputs. */
  checkGeneration(): boolean {
    const generates = (text: string): string | undefined => {
      let isGenerated = false;
      return faultOf(() => (isGenerated = canGenerate(parseNotation(text)))) ?? (isGenerated ? undefined : 'no input');
    };
    return this.#weakenUntil(generates) === undefined;
  }

  /** Returns why even the weakest form of the notation does not accept the input. */
  checkInput(name: string, bytes: Buffer): string | undefined {
    const readsAs = (input: Buffer) => (text: string) => faultOf(() => readInput(parseNotation(text), input));
    if (readsAs(bytes)(this.#draft.text) === undefined) {
      return undefined;
    }
    const tidied = tidy(new Table(this.#findings.model, new Lines(name, bytes)));
    if (!tidied.equals(bytes)) {
      this.untidy.push(name);
    }
    return this.#weakenUntil(readsAs(tidied));
  }

  #print(most = Number.POSITIVE_INFINITY): Draft {
    const claims = new Claims(this.#withdrawn, most);
    return { text: printNotation(new PrintContext(this.#findings, this.#names, claims)).join('\n'), claims };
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

  get withdrawnCount(): number {
    return this.#withdrawn.size;
  }
}
