import { expect, test } from 'vitest';
import { doctor } from '../../src/index.js';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';
import { fileWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

test('every built-in language passes its self-test, in full isolation', async (context) => {
  needs(context, ...BUILT_IN_LANGUAGES.map(({ tool }) => tool[0]));
  const { isolation, languages } = await doctor();
  expect(isolation).toBe('full');
  expect(languages).toEqual(
    BUILT_IN_LANGUAGES.map(({ id, name }) => ({
      id,
      name,
      status: 'ok',
      version: expect.stringMatching(/\d/),
      message: '',
    })),
  );
});

test.for([
  ['tool: absent-cc', 'missing', /absent-cc.*apt install gcc/],
  ['compile: "{tool} --nonsense"', 'broken', /cannot compile a correct program/],
  ['selfTest: "int main(void) { return 0; }"', 'broken', /did not add 2 and 3/],
  ['run: /absent/program', 'broken', /\/absent\/program/],
])('a row with %s is %s', async ([change, status, message]) => {
  const config = fileWith('config.yaml', `languages: { c: { ${change} } }`);
  expect(await doctor({ config, language: 'c' })).toMatchObject({
    config,
    languages: [{ id: 'c', status, message: expect.stringMatching(message) }],
  });
});
