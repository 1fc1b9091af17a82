// What every part of steering needs: to draw, read and validate a problem's derived inputs.
import { unlessInvalid } from '../../notation/errors.js';
import type { Notation } from '../../notation/notation.js';
import { Random } from '../../notation/random.js';
import { readInput } from '../../notation/read.js';
import type { Values } from '../../notation/values.js';
import { once } from '../../support/once.js';
import type { InputFamily } from '../input-family.js';
import type { ProblemPrograms } from '../problem-programs.js';
import type { IsValid } from '../retries.js';
import { openValidator, passes } from '../validator.js';

/** An input is small if the full size is this many times its own. */
const SMALL_RATIO = 10;

export class SteeringContext {
  readonly programs: ProblemPrograms;
  readonly notation: Notation;
  readonly families: readonly InputFamily[];
  readonly hasValidatorProgram: boolean;
  readonly #fullSize: number;
  /** Each input is known to fit the notation, so it need not be read again. */
  readonly #openValidator = once(() => openValidator({ ...this.programs, notation: undefined }));

  constructor(programs: ProblemPrograms, notation: Notation, families: readonly InputFamily[]) {
    this.programs = programs;
    this.notation = notation;
    this.families = families;
    this.hasValidatorProgram = programs.problem.validators.some(({ kind }) => kind === 'program');
    this.#fullSize = Math.max(...families.flatMap(({ sizes }) => sizes));
  }

  /** What is drawn here has a seed of its own, so that every run finds the same. */
  draw(family: InputFamily, size: number, seed: string): Promise<Buffer | undefined> {
    const request = { size: Math.min(size, this.#fullSize), random: new Random(seed), tries: 1 };
    return family.generate(request, this.programs.runtime.signal);
  }

  read(input: Buffer | undefined): Values | undefined {
    return input && unlessInvalid(() => readInput(this.notation, input));
  }

  async validate(input: Buffer, size: number): Promise<unknown> {
    const validate = await this.#openValidator();
    return validate(input, { isSmall: size * SMALL_RATIO < this.#fullSize });
  }

  validatorAt(size: number): IsValid {
    return (input, items = size) => passes(this.validate(input, Math.min(size, items)));
  }
}
