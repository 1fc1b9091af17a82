import { join } from 'node:path';
import { fillConstants } from '../../languages/constants.js';
import type { ProblemSpec, Sample } from '../../model/problem.js';
import type { InteractionSample, StatementSpec } from '../../model/statement.js';
import { cachedFile } from '../../support/cache.js';
import { isFile, listFolder } from '../../support/files.js';
import { hashOf } from '../../support/hash.js';
import { findFile } from '../marks.js';
import { findAttachments, findStatementFiles } from '../statement-files.js';
import { readTextFile } from '../text-file.js';
import type { KattisTest } from './data.js';
import type { Metadata } from './metadata.js';

const STATEMENT_FOLDERS = ['statement', 'problem_statement', '.'];

/** Markdown first, then PDF, then TeX, and English before other languages. */
const findStatements = (directory: string): string[] => {
  const paths = STATEMENT_FOLDERS.flatMap((folder) =>
    listFolder(join(directory, folder)).map((name) => join(directory, folder, name)),
  );
  return ['md', 'pdf', 'tex'].flatMap((type) =>
    ['(\\.en)?', '\\.[\\w-]+'].flatMap((tag) => paths.filter((path) => RegExp(`/problem${tag}\\.${type}$`).test(path))),
  );
};

const titleInTex = (text: string): string | undefined =>
  (/^%%\s*plainproblemname:(.*)/m.exec(text) ?? /\\problemname\{([^{}\\]+)\}/.exec(text))?.[1]?.trim();

/** The path of the statement, or of a cached copy with the package's constants filled in. */
const withConstants = (path: string, { constants }: Metadata): string => {
  const text = constants !== undefined && path.endsWith('.md') ? readTextFile(path) : '';
  const filled = fillConstants(text, constants);
  return filled === text ? path : cachedFile('data', `${hashOf(filled)}.md`, Buffer.from(filled));
};

/** Those that are only for the statement: dialogues, and for an interactive problem what stands in for its hidden files. */
const findShownSamples = (folder: string): (Sample | InteractionSample)[] =>
  listFolder(folder).flatMap((file): Sample | InteractionSample | [] => {
    const [, stem, ending] = /^(.+)\.(interaction|in\.statement)$/.exec(file) ?? [];
    const [name, path] = [`sample/${stem}`, join(folder, file)];
    if (ending === 'interaction') {
      return { name, interactionPath: path };
    }
    const answerPath = ending && findFile(folder, `${stem}.ans.statement`, `${stem}.out`);
    return answerPath ? { name, inputPath: path, answerPath } : [];
  });

const findStatementSpec = ({ directory, constants }: Metadata, samples: readonly Sample[]): StatementSpec => {
  const sampleFolder = join(directory, 'data/sample');
  const shown = findShownSamples(sampleFolder);
  const others = samples.filter((sample) => !shown.some(({ name }) => name === sample.name));
  const downloads = findAttachments(directory, 'data/sample')
    .filter(({ name }) => /\.(in|ans)\.download$|\.files\//.test(name))
    .map(({ name, path }) => ({ name: `sample/${name.replace(/\.download$/, '')}`, path }));
  const folders = STATEMENT_FOLDERS.map((folder) => join(directory, folder));
  return {
    files: findStatementFiles(folders, 'problem(?:\\.(?<language>[a-z]{2,3}(?:-\\w+)?))?').map((file) => ({
      ...file,
      language: file.language ?? 'en',
    })),
    attachments: [...findAttachments(directory, 'attachments'), ...downloads],
    // Samples that have yet to be made are known only once the problem is prepared.
    samples: shown.length === 0 ? undefined : [...shown, ...others].sort((a, b) => (a.name < b.name ? -1 : 1)),
    constants,
  };
};

export const readStatementFiles = (
  metadata: Metadata,
  tests: readonly KattisTest[],
): Pick<ProblemSpec, 'statementPath' | 'statement' | 'samples'> & { title: string | undefined } => {
  const statements = findStatements(metadata.directory).filter(isFile);
  const tex = statements.find((path) => path.endsWith('.tex'));
  // A sample that has yet to be made cannot be shown from files.
  const samples = tests.flatMap(({ name, pathOf, answerPath: judged }) => {
    const inputPath = ['in.statement', 'in'].map(pathOf).find(isFile);
    const answerPath = ['ans.statement', 'out'].map(pathOf).find(isFile) ?? judged;
    return inputPath === undefined || answerPath === undefined ? [] : { name, inputPath, answerPath };
  });
  return {
    title: metadata.title ?? (tex && titleInTex(readTextFile(tex))),
    statementPath: statements[0] && withConstants(statements[0], metadata),
    statement: findStatementSpec(metadata, samples),
    samples,
  };
};
