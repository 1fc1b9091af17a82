// Finds pieces: the small valid inputs that larger ones are grown from.
import { MAX_TEST_BYTES } from '../../model/test-plan.js';
import { Random } from '../../notation/random.js';
import type { Values } from '../../notation/values.js';
import { cleanData } from '../../support/decode.js';
import { readBounded } from '../../support/files.js';
import type { InputFamily } from '../input-family.js';
import type { SteeringContext } from './context.js';

/** A family goes on to the next size for as long as its pieces are valid. */
const PIECE_SIZES = [4, 8, 16, 32];
/** With fewer pieces than this, most joined inputs would be the same, so smaller ones are drawn too. */
const ENOUGH_PIECES = 8;
const SPARE_PIECE_SIZES = [3, 2, 3];
const MAX_PIECE_CHECKS = 120;

interface Pieces {
  values: Values[];
  /** The families that gave the largest pieces. */
  families: readonly InputFamily[];
}

export const readSamples = (context: SteeringContext): Values[] =>
  context.programs.problem.samples
    .map(({ inputPath }) => context.read(cleanData(readBounded(inputPath, MAX_TEST_BYTES, 'problem'))))
    .filter((values) => values !== undefined);

/** The samples count as pieces too. */
export const findPieces = async (context: SteeringContext, samples: readonly Values[]): Promise<Pieces> => {
  const pieces = [...samples];
  let checksLeft = MAX_PIECE_CHECKS;
  /** Returns the families that gave a piece. */
  const drawFrom = async (families: readonly InputFamily[], size: number): Promise<InputFamily[]> => {
    const found: InputFamily[] = [];
    for (const family of new Random('pieces').shuffle([...families]).slice(0, checksLeft)) {
      const input = await context.draw(family, size, `piece/${checksLeft--}`);
      const piece = input && (await context.validatorAt(size)(input)) ? context.read(input) : undefined;
      if (piece !== undefined) {
        pieces.push(piece);
        found.push(family);
      }
    }
    return found;
  };
  let { families } = context;
  let lastFound: readonly InputFamily[] = [];
  for (const size of PIECE_SIZES) {
    families = await drawFrom(families, size);
    lastFound = families.length > 0 ? families : lastFound;
  }
  for (const size of pieces.length < ENOUGH_PIECES ? SPARE_PIECE_SIZES : []) {
    await drawFrom(context.families, size);
  }
  return { values: pieces, families: lastFound };
};
