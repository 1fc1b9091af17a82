import { realpathSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { readStatement } from '../../formats/statement.js';
import type { ProblemSpec } from '../../model/problem.js';
import { isFile, isWithin, readBounded } from '../../support/files.js';
import { replaceImageAddresses, withoutTitle } from '../../support/markdown.js';
import { MIB } from '../../support/units.js';
import { escapeLatex, markdownToLatex } from './latex.js';
import { cannotExport, legalName, type PackageFile, type PackageVersion } from './package-file.js';

const IMAGE_EXTENSIONS = { '2025-09': ['.png', '.jpg', '.jpeg', '.svg'], legacy: ['.png', '.jpg', '.jpeg', '.pdf'] };

const noteOnFiles = ({ io }: ProblemSpec): string => {
  const files = Object.values(io).map((name) => `\`${name}\``);
  return files.length === 0
    ? ''
    : `**On this judge, read standard input and write standard output.** Whatever the text below says, ${files.join(' and ')} cannot be used.\n\n`;
};

export const statementFiles = (
  problem: ProblemSpec,
  version: PackageVersion,
  warn: (warning: string) => void,
): PackageFile[] => {
  const { statementPath = '', title } = problem;
  const folder = version === 'legacy' ? 'problem_statement' : 'statement';
  const markdown = extname(statementPath).toLowerCase() === '.md' ? readStatement(problem).markdown : undefined;
  if (markdown === undefined) {
    warn(`The problem has no statement in Markdown. Write one in ${folder}/.`);
  }
  const images: PackageFile[] = [];
  const addImage = (address: string): string => {
    const path = resolve(dirname(statementPath), address);
    const extension = extname(address).toLowerCase();
    const isInProblem = isFile(path) && isWithin(realpathSync(path), realpathSync(problem.directory));
    if (!isInProblem || !IMAGE_EXTENSIONS[version].includes(extension)) {
      const extensions = IMAGE_EXTENSIONS[version].join(', ');
      cannotExport(`the image ${address} in ${statementPath}`, `Use a file in the problem's folder: ${extensions}.`);
    }
    const name = `${images.length + 1}-${legalName(basename(path, extname(path)))}${extension}`;
    images.push({ path: `${folder}/${name}`, read: () => readBounded(path, 100 * MIB, 'problem') });
    return name;
  };
  // The importing judge shows the title itself.
  const body = replaceImageAddresses(withoutTitle(markdown ?? 'This problem has no statement yet.'), addImage);
  const text = noteOnFiles(problem) + body;
  const name = escapeLatex(title);
  const heading = `${name === title ? '' : `%% plainproblemname: ${title.replace(/\s+/g, ' ')}\n`}\\problemname{${name}}`;
  return [
    version === 'legacy'
      ? { path: `${folder}/problem.en.tex`, text: `${heading}\n\n${markdownToLatex(text)}` }
      : { path: `${folder}/problem.en.md`, text },
    ...images,
  ];
};
