import { basename, dirname, join } from 'node:path';
import type { Sample } from '../../model/problem.js';
import type { StatementFile, StatementSpec } from '../../model/statement.js';
import { AssizeError } from '../../support/errors.js';
import { listFolder } from '../../support/files.js';
import { findSamples } from '../cms/samples.js';
import { formatOf } from '../statement-files.js';
import type { Manifest } from './manifest.js';
import { all } from './xml.js';

const ORDER = ['polygon', 'latex', 'html', 'pdf'];

/** A statement decides no verdict, so a path that leaves the package is passed over, and not refused. */
const findInside = (manifest: Manifest, name: string): string | undefined => {
  try {
    return manifest.find(name);
  } catch (error) {
    if (error instanceof AssizeError) {
      return undefined;
    }
    throw error;
  }
};

const findFiles = (manifest: Manifest): StatementFile[] => {
  const inParts = (folder: string, name: string): StatementFile[] =>
    listFolder(join(manifest.directory, folder)).flatMap((language) => {
      const path = findInside(manifest, `${folder}/${language}/${name}`);
      return path === undefined ? [] : { path, format: 'polygon', language };
    });
  const listed = all(manifest.root, 'statements/statement').flatMap(({ attributes: { path: name = '', language } }) => {
    const [path, format] = [findInside(manifest, name), formatOf(name)];
    return path === undefined || format === undefined ? [] : { path, format, language };
  });
  return [
    ...inParts('statements', 'problem-properties.json'),
    ...inParts('statement-sections', 'legend.tex'),
    ...listed.sort((a, b) => ORDER.indexOf(a.format) - ORDER.indexOf(b.format)),
  ];
};

/** An author may write these by hand, as for an interactive problem, so they can differ from the tests. */
const findExamples = (files: readonly StatementFile[]): Sample[] =>
  findSamples(
    files.map(({ path }) => dirname(path)),
    (name) => name.replace(/^example\.\d+$/, '$&.a'),
  );

export const findStatement = (manifest: Manifest): StatementSpec => {
  const files = findFiles(manifest);
  const examples = findExamples(files);
  return {
    files,
    samples: examples.length > 0 ? examples : undefined,
    attachments: all(manifest.root, 'files/attachments/file').flatMap(({ attributes }) => {
      const path = findInside(manifest, attributes.path ?? '');
      return path === undefined ? [] : { name: basename(path), path };
    }),
  };
};
