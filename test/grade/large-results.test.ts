import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openResults } from '../../src/grade/read-results.js';
import { writeResults } from '../../src/grade/results-file.js';
import { REPORT_FORMATS, renderReport } from '../../src/report/formats.js';
import { assize } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';
import { resultsOfNames, savedResults } from '../helpers/saved-results.js';

const save = ({ submissions, ...rest }) => {
  const path = join(folderWith(), 'results.json');
  writeResults(path, rest, submissions);
  return path;
};

/** Too large to be read whole. Its size is in a field that no report shows. */
const largeResults = () => ({ ...savedResults(), notes: 'x'.repeat(17 << 20) });

test.each([0, 1, 2])('results with %i submissions are written as ordinary JSON', (count) => {
  const results = resultsOfNames(['ana', 'bo'].slice(0, count));
  expect(JSON.parse(readFileSync(save(results), 'utf8'))).toEqual(results);
});

test('large results stay on disk, even once the file is deleted, and give the same reports', async () => {
  const results = largeResults();
  const path = save(results);
  const opened = openResults(path);
  rmSync(path);
  expect(Object.getOwnPropertyDescriptor(opened.submissions[0], 'tests').get).toBeDefined();
  expect(opened).toEqual(results);
  for (const format of REPORT_FORMATS) {
    expect(await renderReport(opened, format)).toEqual(await renderReport(results, format));
  }
});

test('large results are checked like small ones, and may be edited', () => {
  const text = readFileSync(save(largeResults()), 'utf8');
  const openEdited = (edited) => {
    const path = join(folderWith(), 'results.json');
    writeFileSync(path, edited);
    return openResults(path);
  };
  expect(() => openEdited(text.replace('"cpuMs":', '"cpu":'))).toThrow('submissions[0].tests[0].cpuMs is missing');
  expect(() => openEdited(text.slice(0, -10))).toThrow('is cut short');
  expect(openEdited(text.replace('"cpuMs":', '\n"cpuMs":')).submissions).toHaveLength(
    savedResults().submissions.length,
  );
});

test('a report needs less memory than its results take', async () => {
  const [first] = savedResults().submissions;
  const tests = Array.from({ length: 1000 }, (_, index) => ({ ...first.tests[0], name: `secret/${index}` }));
  const names = Array.from({ length: 200 }, (_, index) => `student ${index}`);
  const path = save(resultsOfNames(names, { tests }));
  const env = { NODE_OPTIONS: '--max-old-space-size=48' };
  const { stderr, exitCode } = await assize(['report', path, '--format', 'html', '--out', folderWith()], { env });
  expect({ stderr, exitCode }).toEqual({ stderr: '', exitCode: 0 });
});
