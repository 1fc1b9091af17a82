import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileError } from '../support/errors.js';
import { isFile, listFolder } from '../support/files.js';
import type { StreamedFile } from './formats.js';

const FEEDBACK_PAGE_START = /^<!doctype html>[^\n]{0,600}default-src [^\n]{0,600}<title>Feedback for /;

/** Removes the pages of people who are no longer in the results, so that nobody sends them out. Other files stay. */
export const removeStaleFeedback = (out: string, current: readonly StreamedFile[]): void => {
  const kept = new Set(current.map(({ name }) => join(out, name)));
  const folder = join(out, 'feedback');
  for (const path of listFolder(folder).map((name) => join(folder, name))) {
    try {
      if (
        !kept.has(path) &&
        path.endsWith('.html') &&
        isFile(path) &&
        FEEDBACK_PAGE_START.test(readFileSync(path, 'utf8'))
      ) {
        rmSync(path);
      }
    } catch (error) {
      throw fileError('usage', 'write', path, error);
    }
  }
};
