import { constants } from 'node:buffer';
import type { GradeResults } from '../model/grade-results.js';
import { AssizeError } from '../support/errors.js';
import { itemAt } from '../support/required.js';
import { suggest } from '../support/suggest.js';
import { fileNamesOf } from './file-names.js';
import type { FeedbackOptions } from './public.js';
import { splitByContestant } from './split-results.js';

export interface ReportFile {
  /** Relative, with forward slashes. */
  name: string;
  /** Ends with a line feed. */
  content: string;
}

/** A file that is rendered as its lines are read, so that no more than a part of it is ever in memory. */
export interface StreamedFile {
  name: string;
  /** Without their line feeds. An item may hold several lines. */
  lines: Iterable<string>;
}

interface ReportWriter {
  /** With `*` for the contestant, in a format that has a file for each. */
  file: string;
  /** A format with a file for each contestant is given the results of one at a time. */
  load(): Promise<(results: GradeResults, options: FeedbackOptions) => string | Generator<string>>;
}

const FORMATS = {
  html: { file: 'report.html', load: async () => (await import('./html/report.js')).reportLines },
  csv: { file: 'results.csv', load: async () => (await import('./csv.js')).renderCsv },
  junit: { file: 'junit.xml', load: async () => (await import('./junit.js')).junitLines },
  markdown: { file: 'report.md', load: async () => (await import('./markdown.js')).renderMarkdownReport },
  gradescope: { file: 'gradescope/*.json', load: async () => (await import('./gradescope.js')).renderGradescope },
  feedback: { file: 'feedback/*.html', load: async () => (await import('./html/feedback.js')).renderFeedback },
} satisfies Record<string, ReportWriter>;

export type ReportFormat = keyof typeof FORMATS;

export const REPORT_FORMATS = Object.keys(FORMATS) as readonly ReportFormat[];

const ALIASES = new Map([
  ['md', 'markdown'],
  ['xml', 'junit'],
]);

/** The format that a user means, by its name or alias in any letter case. */
export const parseFormat = (text: string): ReportFormat => {
  const name = ALIASES.get(text.toLowerCase()) ?? text.toLowerCase();
  const format = REPORT_FORMATS.find((known) => known === name);
  if (format === undefined) {
    throw new AssizeError('usage', `Unknown format "${text}". ${suggest(text, REPORT_FORMATS)}`);
  }
  return format;
};

export const fileOfFormat = (format: ReportFormat): string => FORMATS[format].file;

export const isPerContestant = (format: ReportFormat): boolean => fileOfFormat(format).includes('*');

/** The files of one format. With `contestant`, an exact name, they hold only that contestant's results. */
export const streamReport = async (
  results: GradeResults,
  format: ReportFormat,
  contestant?: string,
  options: FeedbackOptions = {},
): Promise<StreamedFile[]> => {
  const { file, load }: ReportWriter = FORMATS[format];
  const render = await load();
  const fileOf = (name: string, part: GradeResults): StreamedFile => ({
    name,
    lines: {
      [Symbol.iterator]() {
        const rendered = render(part, options);
        return typeof rendered === 'string' ? [rendered.replace(/\n$/, '')].values() : rendered;
      },
    },
  });
  if (contestant === undefined && !isPerContestant(format)) {
    return [fileOf(file, results)];
  }
  // File names are chosen among all contestants, so that one contestant's file never replaces another's.
  const names = fileNamesOf(results.contestants.map(({ name }) => name));
  return splitByContestant(results).flatMap((own, index) =>
    contestant === undefined || own.contestants[0].name === contestant
      ? [fileOf(file.split('*').join(itemAt(names, index)), own)]
      : [],
  );
};

export const joinLines = ({ name, lines }: StreamedFile): ReportFile => {
  let content = '';
  for (const line of lines) {
    if (content.length + line.length >= constants.MAX_STRING_LENGTH) {
      throw new AssizeError('usage', `${name} is too large for one text. Write it with \`assize report --out FILE\`.`);
    }
    content += `${line}\n`;
  }
  return { name, content };
};

/** Like `streamReport`, with each file as one text. */
export const renderReport = async (
  results: GradeResults,
  format: ReportFormat,
  contestant?: string,
  options: FeedbackOptions = {},
): Promise<ReportFile[]> => (await streamReport(results, format, contestant, options)).map(joinLines);
