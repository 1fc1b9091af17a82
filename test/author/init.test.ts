import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { init } from '../../src/author/init.js';
import { assize } from '../helpers/cli.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

const tsc = (folder) => execa('tsc', ['-p', folder], { preferLocal: true, reject: false });

test('a new problem verifies at once, whatever its folder is called', async (context) => {
  needs(context, 'gcc');
  const cwd = folderWith();
  const made = await assize(['init', 'тур 1/моя задача'], { cwd });
  expect(made.exitCode).toBe(0);
  expect(made.stdout).toContain("assize verify './тур 1/моя задача'");
  const verified = await assize(['verify', './тур 1/моя задача'], { cwd });
  expect(verified.exitCode, verified.stdout + verified.stderr).toBe(0);
});

test('problem.yaml points at a copy of the published schema', () => {
  const { directory, files } = init(folderWith());
  const [, name] = /^# yaml-language-server: \$schema=(.+)/.exec(readFileSync(join(directory, 'problem.yaml'), 'utf8'));
  expect(files).toContain(name);
  expect(readFileSync(join(directory, name), 'utf8')).toBe(readFileSync('problem.schema.json', 'utf8'));
});

test('other files may be in the folder', () => {
  const folder = folderWith({ 'notes.txt': 'mine' });
  expect(init(folder).files).toContain('problem.yaml');
  expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('mine');
  expect(() => init(folder)).toThrow('already holds a problem');
});

test.each(['tsconfig.json', 'Statement.MD', 'samples/7.in', 'solutions'])(
  'nothing is written to a folder that holds %s',
  (name) => {
    const folder = folderWith({ [name]: 'mine' });
    const [top] = name.split('/');
    expect(() => init(folder)).toThrow(`already holds ${top}, so nothing was written`);
    expect(readdirSync(folder)).toEqual([top]);
    expect(readFileSync(join(folder, name), 'utf8')).toBe('mine');
  },
);

test('a broken link is not written through', () => {
  const folder = folderWith();
  symlinkSync('elsewhere', join(folder, 'brute.ts'));
  expect(() => init(folder)).toThrow('already holds brute.ts');
  expect(existsSync(join(folder, 'elsewhere'))).toBe(false);
});

test('a path that is a file is refused', () => {
  const file = fileWith('a.txt', 'mine');
  expect(() => init(file)).toThrow(/a\.txt: a file is in the way/);
  expect(readFileSync(file, 'utf8')).toBe('mine');
});

test('the modules have types with no node_modules', async () => {
  const { directory } = init(folderWith());
  writeFileSync(join(directory, 'debug.ts'), "console.log('here');\n");
  writeFileSync(
    join(directory, 'bad.ts'),
    "import type { Solver } from 'assize';\nexport const a: Solver = () => [];\n",
  );
  const { stdout } = await tsc(directory);
  expect(stdout.match(/\w+\.\w+\(\d+|^error/gm)).toEqual(['bad.ts(2']);
});

// The library's classes have private fields, so they are compared by their public members, and by name inside other types.
const SAME_TYPES = `
import type * as Real from ${JSON.stringify(resolve('src/index.js'))};
import type * as Copy from './assize.js';
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Members<T> = { [Key in keyof T]: T[Key] };
type Named<T> = T extends Real.Random | Copy.Random ? 'Random' : T extends Copy.TokenReader ? 'TokenReader' : T;
type Opened<T> = { [Key in keyof T]: Named<T[Key]> };
type Call<T> = T extends (...args: infer Args) => infer Result ? [Opened<Args>, Result] : T;
type Calls<T> = { [Key in keyof T]: Call<T[Key]> };
type Input = { n: number };
export const same: true[] = [
  true as Same<Real.Value, Copy.Value>,
  true as Same<Real.Values, Copy.Values>,
  true as Same<Real.Solver<Input>, Copy.Solver<Input>>,
  true as Same<Real.Validator<Input>, Copy.Validator<Input>>,
  true as Same<Members<Real.Random>, Members<Copy.Random>>,
  true as Same<Members<Real.TokenReader>, Members<Copy.TokenReader>>,
  true as Same<Calls<Real.Family<Input>>, Calls<Copy.Family<Input>>>,
  true as Same<Opened<Real.Checking<Input>>, Opened<Copy.Checking<Input>>>,
  true as Same<Real.Generator<Input>, readonly Real.Family<Input>[]>,
  true as Same<Copy.Generator<Input>, readonly Copy.Family<Input>[]>,
  true as Same<Real.Checker<Input>, (checking: Real.Checking<Input>) => void>,
  true as Same<Copy.Checker<Input>, (checking: Copy.Checking<Input>) => void>,
];
`;

test("assize.d.ts matches the library's own types", async () => {
  const copy = readFileSync('templates/problem/assize.d.ts', 'utf8');
  for (const [, name] of readFileSync('src/programs/modules/types.ts', 'utf8').matchAll(/^export \w+ (\w+)/gm)) {
    expect(copy).toMatch(new RegExp(`^export \\w+ ${name}\\b`, 'm'));
  }
  const folder = folderWith({
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({
      extends: resolve('tsconfig.json'),
      compilerOptions: { typeRoots: [resolve('node_modules/@types')] },
      include: ['*.ts'],
    }),
    'assize.d.ts': copy,
    'same.ts': SAME_TYPES,
    'drifted.d.ts': copy.replace('chance(probability: number)', 'chance(probability?: number)'),
    'differs.ts': SAME_TYPES.replace('./assize.js', './drifted.js'),
  });
  const { stdout } = await tsc(folder);
  expect(new Set(stdout.match(/\b(same|differs)\.ts/g)), stdout).toEqual(new Set(['differs.ts']));
});
