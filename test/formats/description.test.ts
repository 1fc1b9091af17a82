import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { readDescription } from '../../src/formats/assize/file.js';
import { loadProblem } from '../../src/index.js';
import { parseYaml } from '../../src/support/yaml-file.js';
import { fileWith, folderWith } from '../helpers/files.js';

vi.mock('../../src/support/yaml-file.js', { spy: true });
afterEach(() => void vi.unstubAllEnvs());

const described = (title) => `format: 1\ntitle: ${title}\ninput: n:1..9\nreference: right.c\n`;
const problemWith = (title) => folderWith({ 'problem.yaml': described(title), 'right.c': 'int main() {}' });

test.each(['willows', 'potions', 'olympiad'])(
  'the description of %s is parsed once, and stays the same',
  async (id) => {
    vi.stubEnv('ASSIZE_CACHE_DIR', folderWith());
    parseYaml.mockClear();
    const read = async () => (await readDescription(`problems/${id}/problem.yaml`)).data;
    expect(await read()).toStrictEqual(await read());
    expect(parseYaml).toHaveBeenCalledTimes(1);
  },
);

test('an edit is seen at once', async () => {
  const folder = problemWith('One');
  await loadProblem(folder);
  writeFileSync(join(folder, 'problem.yaml'), described('Two'));
  expect((await loadProblem(folder)).title).toBe('Two');
});

test('an error still names the line when the file is remembered', async () => {
  const folder = problemWith('One');
  await loadProblem(folder);
  rmSync(join(folder, 'right.c'));
  await expect(loadProblem(folder)).rejects.toThrow(/problem\.yaml:4: reference names "right\.c"/);
});

test('a problem is read even where the cache cannot be written', async () => {
  vi.stubEnv('ASSIZE_CACHE_DIR', join(fileWith('file', ''), 'cache'));
  expect((await loadProblem(problemWith('One'))).title).toBe('One');
});
