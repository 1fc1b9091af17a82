import { afterEach, expect, test, vi } from 'vitest';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { builtInLanguage, judgeText, outcomeOf } from './judging.js';

const C = builtInLanguage('c').selfTest;
const factor = (value) => `languages:\n  c:\n    timeFactor: ${value}\n`;

afterEach(() => vi.unstubAllEnvs());

test('a new id adds a language', async (context) => {
  needs(context, 'awk');
  const config =
    'languages:\n  awk:\n    extensions: AWK\n    tool: awk\n    version: ["BEGIN { print 1 }"]\n    run: "{tool} -f {dir}/{source}"\n';
  const result = await judgeText('sum.awk', '{ print $1 + $2 }', { config });
  expect([result.language, outcomeOf(result)]).toEqual(['awk', 'AC']);
});

test('an override changes only the keys that it names', async () => {
  const config = 'languages:\n  c:\n    compile: "{tool} -DFIVE=5 -o main {sources}"\n';
  const text = '#include <stdio.h>\nint main(void) { printf("%d", FIVE); }';
  expect(outcomeOf(await judgeText('sum.c', text, { config }))).toBe('AC');
});

test('a language can take an extension from another', async () => {
  const result = await judgeText('sum.c', C, { config: 'languages: { cpp: { extensions: .cpp .c } }' });
  expect(result).toMatchObject({ verdict: 'AC', language: 'cpp' });
});

test.for([
  ['kotlin', '.kt'],
  ['csharp', '.cs'],
  ['ruby', '.rb'],
  ['cpp17', '.cpp17'],
  ['mine', '.hs'],
])('a whole definition of %s for %s takes nothing from the built-in language', async ([id, extension]) => {
  const config = `languages:\n  ${id}:\n    extensions: ${extension}\n    tool: sh\n    version: [-c, echo 1]\n    run: "{tool} {dir}/{source}"\n`;
  const result = await judgeText(`sum${extension}`, 'read a b; echo $((a + b))', { config });
  expect([result.language, outcomeOf(result)]).toEqual([id, 'AC']);
});

test('a toolchain that lacks its compiler is JE, and names what to install', async () => {
  const result = await judgeText('sum.cs', '', { config: 'languages: { csharp: { tool: /bin/true } }' });
  expect(outcomeOf(result)).toMatch(/^JE: C# needs the compiler that comes with .*dotnet-sdk/);
});

test('env adds to the variables of a built-in language', async (context) => {
  needs(context, 'python3');
  const text = 'import os\nprint(int(os.environ["FIVE"]) + int(os.environ["PYTHONINTMAXSTRDIGITS"]))';
  expect(outcomeOf(await judgeText('sum.py', text, { config: 'languages: { python: { env: { FIVE: 5 } } }' }))).toBe(
    'AC',
  );
});

test('a time factor applies, from the named file, else ASSIZE_CONFIG, else the XDG folder', async () => {
  const timeMs = async (options = {}) => (await judgeText('sum.c', C, options)).limits.timeMs;
  vi.stubEnv('XDG_CONFIG_HOME', folderWith({ 'assize/config.yaml': factor(2) }));
  expect(await timeMs()).toBe(20_000);
  vi.stubEnv('ASSIZE_CONFIG', fileWith('config.yaml', factor(0.5)));
  expect(await timeMs()).toBe(5000);
  expect(await timeMs({ config: `\ufeff${factor(1.5).replaceAll('\n', '\r\n')}` })).toBe(15_000);
});

test.for([
  ['languages:\n  c:\n    timefactor: 2', /:3: .*Did you mean timeFactor\?/],
  [factor(0), /:3: languages.c.timeFactor must be from 0.1 to 100/],
  ['languages:\n  pyton:\n    timeFactor: 2', /:2: .*lacks extensions, tool, run.*did you mean python\?/],
  ['languages:\n  c:\n    run: "{dri}/main"', /:3: .*\{dri\}. Did you mean dir\?/],
  ['languages:\n  c:\n    env:\n      A: "{memorMB}"', /:3: .*Did you mean memoryMB\?/],
  ['languages:\n  c:\n    run: [{dir}]', /:3: .*quote/],
  ['compileLimits:\n  time: 30', /:2: .*a time with a unit/],
  ['languages: &a { c: *a }', /the alias \*a refers to itself/],
  ['languages:\n\tc: {}', /:2: this is not valid YAML/],
  ['format: 2', /:1: format must be 1/],
])('%j is refused with its line', async ([config, message]) => {
  await expect(judgeText('sum.c', C, { config })).rejects.toMatchObject({
    fault: 'usage',
    message: expect.stringMatching(message),
  });
});
