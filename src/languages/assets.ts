import { isUtf8 } from 'node:buffer';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Constants } from '../model/program.js';
import { AssizeError } from '../support/errors.js';
import { listFiles, readBounded, writeAtomically } from '../support/files.js';
import { MANIFEST_FILE } from '../support/manifest.js';
import { MIB } from '../support/units.js';
import { fillConstants } from './constants.js';

const MAX_FOLDER_BYTES = 64 * MIB;

/** A file that goes with a program as it is, and is not compiled. */
export interface Asset {
  path: string;
  base64: string;
}

/** Every file under a folder, with the constants filled into those that are text. */
export const readAssets = (folder: string, constants: Constants | undefined): Asset[] => {
  let size = 0;
  return listFiles(folder).map((path) => {
    const bytes = readBounded(join(folder, path), MAX_FOLDER_BYTES, 'problem');
    size += bytes.length;
    if (size > MAX_FOLDER_BYTES) {
      throw new AssizeError('problem', `${folder} holds over 64 MiB. Remove what the program does not need.`);
    }
    const filled = isUtf8(bytes) ? Buffer.from(fillConstants(bytes.toString(), constants)) : bytes;
    return { path, base64: filled.toString('base64') };
  });
};

export const bytesOfAsset = ({ base64 }: Asset): Buffer => Buffer.from(base64, 'base64');

export const writeAssets = (folder: string, assets: readonly Asset[] = []): void => {
  for (const asset of assets) {
    writeAtomically(join(folder, asset.path), bytesOfAsset(asset));
  }
};

/** A program's own files. Links are left out, since one that a program made could lead anywhere. */
export const listPlainFiles = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) {
      return listPlainFiles(join(folder, entry.name)).map((file) => `${entry.name}/${file}`);
    }
    return entry.isFile() && entry.name !== MANIFEST_FILE ? entry.name : [];
  });
