import { shorten, showBytes } from '../support/text.js';

const MAX_LENGTH = 20_000;

/** The runner's record of a talk (see sandbox/native/channel.c) as lines: `<` for what the program got, `>` for what it wrote. */
export const readTranscript = (record: Buffer): string => {
  const turns: { mark: string; pieces: Buffer[] }[] = [];
  for (let at = 0; at + 3 <= Math.min(record.length, 4 * MAX_LENGTH); ) {
    const [mark, end] = [record[at] === 1 ? '>' : '<', at + 3 + record.readUInt16LE(at + 1)];
    if (turns.at(-1)?.mark !== mark) {
      turns.push({ mark, pieces: [] });
    }
    turns.at(-1)!.pieces.push(record.subarray(at + 3, end));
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
