import type { Constants } from '../model/program.js';
import type { StatementFile } from '../model/statement.js';
import type { StatementFiles } from './files.js';

/** A statement's file, with what the reader of any format needs besides. */
export interface Source extends Pick<StatementFile, 'path' | 'format' | 'content'> {
  /** A BCP 47 tag. */
  language: string;
  title: string;
  timeLimitMs: number;
  constants: Constants | undefined;
  files: StatementFiles;
  /** Tells the organisers what cannot be shown, and the cure. */
  warn(message: string): void;
}
