import { Chalk, supportsColor, supportsColorStderr } from 'chalk';
import type { Style } from '../report/terminal/style.js';
import { showBytes } from '../support/text.js';
import { formatSize, KIB } from '../support/units.js';

const MAX_WIDTH = 110;

/** The whole of a large output could scroll the terminal for minutes. */
const MAX_SHOWN_BYTES = 256 * KIB;

const showOnTerminal = (bytes: Buffer): string => {
  const text = showBytes(bytes.subarray(0, MAX_SHOWN_BYTES)).replace(/\n?$/, '\n');
  const hidden = bytes.length - MAX_SHOWN_BYTES;
  return hidden > 0 ? `${text}[${formatSize(hidden)} more. Send the output to a file to keep all of it.]\n` : text;
};

/** Standard output or standard error, and how to draw on it. */
export interface Screen {
  stream: NodeJS.WriteStream;
  style: Style;
  /** Whether lines can be redrawn. */
  isLive: boolean;
  print(lines: readonly string[]): void;
  /** Takes lines no faster than the reader does, and stops if the reader leaves. */
  printMany(lines: Iterable<string>): Promise<void>;
  /** A program's output: as it is in a pipe or a file, and made printable on a terminal. */
  printBytes(bytes: Buffer): Promise<void>;
}

export const openScreen = (name: 'stdout' | 'stderr', allowsColor: boolean): Screen => {
  const stream = process[name];
  const hasColor = allowsColor && !process.env.NO_COLOR && (name === 'stdout' ? supportsColor : supportsColorStderr);
  return {
    stream,
    style: { paint: new Chalk({ level: hasColor ? 1 : 0 }), width: Math.min(stream.columns || MAX_WIDTH, MAX_WIDTH) },
    isLive: stream.isTTY === true && process.env.TERM !== 'dumb',
    print: (lines) => {
      if (lines.length > 0 && stream.writable) {
        stream.write(`${lines.join('\n')}\n`);
      }
    },
    async printBytes(bytes) {
      if (bytes.length > 0) {
        const shown = stream.isTTY ? showOnTerminal(bytes) : bytes;
        await new Promise((resolve) => stream.write(shown, resolve));
      }
    },
    async printMany(lines) {
      for (const line of lines) {
        // The stream's own listener reports an error.
        if (await new Promise((resolve) => stream.write(`${line}\n`, resolve))) {
          return;
        }
      }
    },
  };
};
