// The zip of a contest's sources, laid out for `assize grade`.
import { extname } from 'node:path';
import { Readable } from 'node:stream';
import { personKey } from '../../../grade/discover/names.js';
import { withoutCopyMark } from '../../../grade/discover/people.js';
import { bytesOfFile } from '../../../languages/source-file.js';
import { isOutputs } from '../../../model/submission.js';
import { fileNamesOf, foldName } from '../../../report/file-names.js';
import { groupBy } from '../../../support/group-by.js';
import { itemAt, required } from '../../../support/required.js';
import type { ReadOnlyDatabase } from '../../db/read-only.js';
import type { ZipEntry } from '../write-zip.js';
import type { CountedSubmission } from './counted-work.js';

const safeNameOf = (name: string): string => itemAt(fileNamesOf([name]), 0);

/** By contestant. `grade` would take `Ana B`, `ana_b` and `ana_b (2)` for one person, so such names get an account's id. */
const foldersOf = (submissions: readonly CountedSubmission[]): Map<string, string> => {
  const authors = [...new Map(submissions.map(({ contestant, userId }) => [contestant, userId]))];
  const keyOf = (name: string): string => foldName(personKey(safeNameOf(name)));
  const alike = groupBy(authors, ([name]) => keyOf(name));
  const folders = fileNamesOf(
    authors.map(([name, userId]) =>
      alike.get(keyOf(name))?.length === 1 && withoutCopyMark(name) === name ? name : `${name} (account ${userId})`,
    ),
  );
  return new Map(authors.map(([name], at) => [name, itemAt(folders, at)]));
};

/** A source loses its own name, in which `grade` might find another problem's or person's. An answer file needs its own. */
const fileOf = ({ id, language, filename }: CountedSubmission, extensions: ReadonlyMap<string, string>): string => {
  const name = safeNameOf(filename);
  const extension = extensions.get(language) ?? extname(name);
  return isOutputs({ language }) && extension !== '.zip' ? `submission${id}/${name}` : `submission${id}${extension}`;
};

async function* bytesOf(db: ReadOnlyDatabase, id: number): AsyncGenerator<Buffer> {
  const { source, sourceBase64 } = required(await db.submissions.findWithSource(id), `submission ${id}`);
  yield bytesOfFile({ text: source, base64: sourceBase64 ?? undefined });
}

/** `extensions` are by a language's id. */
export const sourceEntriesOf = (
  db: ReadOnlyDatabase,
  submissions: readonly CountedSubmission[],
  extensions: ReadonlyMap<string, string>,
): ZipEntry[] => {
  const folders = foldersOf(submissions);
  return submissions.map((submission) => ({
    name: [folders.get(submission.contestant), safeNameOf(submission.problem), fileOf(submission, extensions)].join(
      '/',
    ),
    mtime: new Date(submission.createdAt),
    open: () => Readable.from(bytesOf(db, submission.id)),
  }));
};
