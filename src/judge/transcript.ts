import { shorten, showBytes } from '../support/text.js';

const MAX_LENGTH = 20_000;

/** A record is a byte for its direction, two for its length, and then the data: see sandbox/native/channel.c. */
const HEADER_BYTES = 3;

/** The runner's record of an interaction as lines: `<` for what the submission read, `>` for what it wrote. */
export const readTranscript = (record: Buffer): string => {
  const turns: { mark: string; pieces: Buffer[] }[] = [];
  for (let at = 0; at + HEADER_BYTES <= Math.min(record.length, 4 * MAX_LENGTH); ) {
    const mark = record[at] === 1 ? '>' : '<';
    const end = at + HEADER_BYTES + record.readUInt16LE(at + 1);
    const piece = record.subarray(at + HEADER_BYTES, end);
    const last = turns.at(-1);
    if (last?.mark === mark) {
      last.pieces.push(piece);
    } else {
      turns.push({ mark, pieces: [piece] });
    }
    at = end;
  }
  const lines = turns.flatMap(({ mark, pieces }) =>
    showBytes(Buffer.concat(pieces))
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => `${mark} ${line}`),
  );
  return shorten(lines.join('\n'), MAX_LENGTH);
};
