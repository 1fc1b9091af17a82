import { expect, test } from 'vitest';
import { assize } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';

const INPUTS = { '1.in': '3\n5 100 2\n', '2.in': '1\n70\n', '3.in': '4\n9 1 64 9\n' };
const NOTATION = 'n:1..10\na[n]:1..100\n# Every bound is a guess, from only 3 tests.';

test('infer prints only the notation, from tests as Windows saves them and with no answers', async () => {
  const folder = folderWith({
    ...INPUTS,
    '1.in': '\ufeff3\r\n5 100 2',
    '2.in': Buffer.from('\ufeff1\r\n70\r\n', 'utf16le'),
  });
  expect(await assize(['infer', folder])).toMatchObject({ exitCode: 0, stdout: NOTATION });
});

test('infer refuses a test with a stray space, unless told to ignore it', async () => {
  const folder = folderWith({ ...INPUTS, '2.in': '1\n70 \n' });
  expect(await assize(['infer', folder])).toMatchObject({ exitCode: 1, stdout: '' });
  expect((await assize(['infer', folder, '--ignore-blanks'])).stdout).toContain(NOTATION);
});

test('infer --json reads a package', async () => {
  const tests = Object.entries(INPUTS).flatMap(([name, input]) => [
    [`data/secret/${name}`, input],
    [`data/secret/${name.replace('.in', '.ans')}`, 'YES\n'],
  ]);
  const { stdout } = await assize([
    'infer',
    folderWith({ 'problem.yaml': 'source: test\n', ...Object.fromEntries(tests) }),
    '--json',
  ]);
  expect(JSON.parse(stdout)).toEqual({
    schema: 1,
    notation: NOTATION,
    message: '',
    guesses: ['Every bound is a guess, from only 3 tests.'],
    notes: [],
  });
});

test('infer exits with 1 and a message if no notation fits', async () => {
  const { exitCode, stdout } = await assize([
    'infer',
    folderWith({ ...INPUTS, '4.in': Buffer.from([0xff, 0, 1]) }),
    '--json',
  ]);
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ notation: null, message: expect.stringMatching(/^4.in is not text/) });
});
