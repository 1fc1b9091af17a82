// Installs the locked dependencies when they are missing or stale, so that every npm script works on a fresh clone.
// execa is one of those dependencies, so this script cannot use it.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  execFileSync('npm', ['ci', '--include=dev', '--ignore-scripts'], { stdio: 'inherit' });
}
