import { join } from 'node:path';
import { folderWith } from './files.js';
import { zipWith } from './zip.js';

/** An upload of `files`, to be unpacked under `data`. From a file at the top of the zip, `data` is `../..`. */
export const uploadOf = async (files, { id = 'double', data = folderWith() } = {}) => ({
  id,
  zipPath: await zipWith(files),
  folder: join(data, 'unpacked'),
});

/** The files of the problem of doubling a number, with more lines of problem.yaml and more files. */
export const doublingFiles = (yaml = '', files = {}) => ({
  'problem.yaml': `format: 1\ninput: n:1..2\nreference: reference.ts\n${yaml}`,
  'reference.ts': 'export default ({ n }) => 2 * n;',
  ...files,
});
