import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { cacheRoot } from '../../src/support/cache.js';
import { cliPath } from '../helpers/cli.js';
import { needs } from '../helpers/needs.js';
import { newerTool } from '../helpers/newer-toolchains.js';
import { doubling, printing } from '../helpers/problems.js';
import { judgeText, outcomeOf } from './judging.js';
import { PROGRAMS } from './programs.js';

// The first Go program waits for the standard library to be built.
vi.setConfig({ testTimeout: 600_000 });

const judgeWith = (context, language, tool, text, memoryMB = 64) => {
  needs(context, newerTool(tool));
  const config = `languages: { ${language}: { tool: [${JSON.stringify(newerTool(tool))}] } }`;
  return judgeText('sum', text, { language, memoryMB, config });
};

describe.for([
  {
    language: 'go',
    tool: 'go',
    grows: 'package main\nfunc main() { var held []int; for len(held) < 1e8 { held = append(held, 1) } }',
  },
  {
    language: 'javascript',
    tool: 'node',
    grows: 'const held = []; while (held.length < 1e5) held.push(Array(1000).fill(1));',
  },
])('the newer $tool', ({ language, tool, grows }) => {
  test.for(Object.keys(PROGRAMS[language]))('%s', async (name, context) => {
    const memoryMB = /^(deep|array)/.test(name) ? 256 : 64;
    const result = await judgeWith(context, language, tool, PROGRAMS[language][name], memoryMB);
    expect([outcomeOf(result), result.compileOutput]).toEqual(['AC', '']);
  });

  test('gives MLE to a program that grows', async (context) => {
    expect((await judgeWith(context, language, tool, grows)).verdict).toBe('MLE');
  });
});

test.for([
  ['garbage', 64],
  ['array', 256],
])('the newer Java: %s under %i MB', async ([name, memoryMB], context) => {
  expect(outcomeOf(await judgeWith(context, 'java', 'javac', PROGRAMS.java[name], memoryMB))).toBe('AC');
});

test("Go's standard library is built once, and a compile neither builds nor changes it", async (context) => {
  needs(context, newerTool('go'));
  const compile = '{tool} build -v -o main {sources}';
  const config = JSON.stringify({ languages: { go: { tool: [newerTool('go')], compile } } });
  const packagesBuiltFor = async (name) => {
    const text = `package main\nimport ("fmt"; _ "${name}")\nfunc main() { fmt.Println(5) }\n`;
    const { verdict, compileOutput } = await judgeText('sum.go', text, { config });
    expect(verdict).toBe('AC');
    return compileOutput.split('\n');
  };
  const libraries = join(cacheRoot(), 'libraries');
  const state = () =>
    readdirSync(libraries, { recursive: true }).map((name) => [name, statSync(join(libraries, name)).mtimeMs]);

  expect(await packagesBuiltFor('math/big')).toEqual(['command-line-arguments']);
  const before = state();
  expect(await packagesBuiltFor('encoding/ascii85')).toEqual(['encoding/ascii85', 'command-line-arguments']);
  expect(state()).toEqual(before);
});

test('Assize itself runs under the newer Node, and prints no warning', async (context) => {
  needs(context, newerTool('node'));
  const { stdout, stderr } = await execa(newerTool('node'), [
    cliPath(),
    'judge',
    doubling(),
    printing('2 * n'),
    '--json',
  ]);
  expect(JSON.parse(stdout).verdict).toBe('AC');
  expect(stderr).not.toMatch(/warning/i);
});
