// Writes one of a contest's downloads to a file.
import { createWriteStream } from 'node:fs';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { writeResults } from '../../grade/results-file.js';
import type { GradedProblem } from '../../model/grade-results.js';
import { isPerContestant, joinLines, streamReport } from '../../report/formats.js';
import { openAnonymousFile, writeLinesAtomically } from '../../support/files.js';
import { JsonLinesFile } from '../../support/json-lines.js';
import { itemAt } from '../../support/required.js';
import { withReadOnlyDatabase } from '../db/read-only.js';
import { readCountedWork } from '../services/downloads/counted-work.js';
import type { DownloadKind } from '../services/downloads/kinds.js';
import { readContestResults } from '../services/downloads/results.js';
import { sourceEntriesOf } from '../services/downloads/sources.js';
import { writeZip } from '../services/write-zip.js';
import { defineTask } from './process/child.js';

export interface DownloadRequest {
  data: string;
  contest: string;
  problems: GradedProblem[];
  /** By a language's id. */
  extensions: ReadonlyMap<string, string>;
  kind: DownloadKind;
  /** The file to write. Its folder is the task's own. */
  path: string;
}

await defineTask<DownloadRequest, void>(async ({ data, contest, problems, extensions, kind, path }) => {
  if (kind === 'sources') {
    return withReadOnlyDatabase(data, async (db) => {
      const { submissions } = await readCountedWork(db, contest, problems);
      await writeZip(sourceEntriesOf(db, submissions, extensions), createWriteStream(path));
    });
  }
  const spool = new JsonLinesFile(openAnonymousFile(dirname(path)), path);
  const results = await withReadOnlyDatabase(data, async (db) =>
    readContestResults(db, await readCountedWork(db, contest, problems), problems, spool),
  );
  if (kind === 'json') {
    const { submissions, ...rest } = results;
    return writeResults(path, rest, submissions);
  }
  const files = await streamReport(results, kind);
  if (!isPerContestant(kind)) {
    return writeLinesAtomically(path, itemAt(files, 0).lines);
  }
  const entries = files.map((file) => ({
    name: file.name,
    open: () => Readable.from(Buffer.from(joinLines(file).content)),
  }));
  await writeZip(entries, createWriteStream(path));
});
