import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

export const hashFiles = (paths) =>
  paths.reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256')).digest('hex');

/** Covers the code that decides what a problem.yaml means and what a test holds. It becomes `BUILD_ID`. */
export const sourceHash = () =>
  hashFiles(
    readdirSync('src', { recursive: true })
      .filter((file) => /^(drivers|notation|formats|testset|programs|support)\/.*\.ts$/.test(file))
      .sort()
      .map((file) => `src/${file}`),
  );
