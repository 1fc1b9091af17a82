import type { Constants } from './program.js';

/** `polygon` is a problem-properties.json, or the legend.tex of a folder of sections. `dmoj` is Markdown with `~maths~`. */
export type StatementFormat = 'markdown' | 'dmoj' | 'latex' | 'polygon' | 'html' | 'pdf';

export interface StatementFile {
  path: string;
  format: StatementFormat;
  /** Markdown that a loader made of the file, to be shown in its place. */
  content?: string | undefined;
  /** As the package names it, like `en`, `zh_TW` or `russian`. */
  language?: string | undefined;
}

/** A sample as the statement shows it. */
export interface Sample {
  name: string;
  inputPath: string;
  answerPath: string;
}

/** A sample that is a dialogue, in Kattis's form: `<` before the judge's lines, `>` before the program's. */
export interface InteractionSample {
  name: string;
  interactionPath: string;
}

export interface Attachment {
  name: string;
  path: string;
}

/** What a package has for contestants to read. */
export interface StatementSpec {
  /** Of those in one language, the first is shown. */
  files: readonly StatementFile[];
  /** Where a statement's images may be, besides its own folder. */
  imageFolders?: readonly string[] | undefined;
  attachments: readonly Attachment[];
  /** Shown in place of the problem's own. */
  samples?: readonly (Sample | InteractionSample)[] | undefined;
  constants?: Constants | undefined;
}
