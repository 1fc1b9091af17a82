import { describe, expect, test } from 'vitest';
import { discover } from '../../src/grade/discover/discover.js';
import { parseTimes } from '../../src/grade/discover/downloads/times.js';
import { grade } from '../../src/index.js';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';
import { folderWith } from '../helpers/files.js';
import { zipOf, zipWith } from '../helpers/zip.js';

const MAIN = 'int main() {}\n';
const TWO = [
  { id: 'sum', title: 'Sum' },
  { id: 'max', title: 'Maximum' },
];

const run = (path, options = {}) =>
  discover(path, { problems: TWO.slice(0, 1), languages: BUILT_IN_LANGUAGES, exclude: [], ...options });

const contentsOf = (files) => (Array.isArray(files) ? Object.fromEntries(files.map((path) => [path, MAIN])) : files);

/** Each contestant's attempts, oldest first, as the names of their files. A replaced attempt is in brackets. */
const rowsOf = ({ attempts, ignored }) => {
  const rows = Object.fromEntries(
    [...ignored, ...attempts].flatMap(({ contestant }) => (contestant ? [[contestant, []]] : [])),
  );
  for (const { contestant, submission, isReplaced } of attempts) {
    const names = submission.files.map(({ name }) => name).join(' ');
    rows[contestant].push(isReplaced ? `[${names}]` : names);
  }
  return rows;
};

/** The same from a folder, from a zip with a wrapper folder, and from a folder that holds the zip. */
const expectRows = async (files, rows, options = {}) => {
  const contents = contentsOf(files);
  const wrapped = Object.entries(contents).map(([path, content]) => [`Homework 1 Download/${path}`, content]);
  const holder = folderWith({ 'gradebook_202610_4512_HW1_2026-03-05-10-00-00.zip': await zipOf(contents) });
  for (const path of [folderWith(contents), await zipWith(wrapped), holder]) {
    expect(rowsOf(await run(path, options))).toEqual(rows);
  }
};

const timesIn = async (files) =>
  (await run(folderWith(contentsOf(files)))).attempts.map(({ submittedAt }) => submittedAt);

describe('Blackboard', () => {
  const at = (head, day, rest) => `${head}_attempt_2026-03-${day}-09-30-00${rest}`;

  test('an upload is a whole program, and the last replaces the others', async () =>
    expectRows(
      {
        [at('Homework 1_alee', '01', '_sum.c')]: MAIN,
        [at('Homework 1_alee', '01', '_io.h')]: '',
        [at('Homework 1_alee', '02', '_answer.c')]: MAIN,
        [at('Homework 1_alee', '02', '.txt')]: 'Name: Ana Lee (alee)\r\nAssignment: Homework 1\r\n',
        [at('Homework 1_alee2', '01', '_my_work.zip')]: await zipOf({ 'src/main.c': MAIN, 'src/io.h': '' }),
        [at('Homework 1_cray', '01', '.txt')]: 'Name: Cy Ray (cray)\n',
        'notes.txt': '',
      },
      { alee: ['[sum.c io.h]', 'answer.c'], alee2: ['main.c io.h'], cray: [] },
    ));

  test.for([
    [
      ['Lab_2_Sum_a_lee', 'Lab_2_Sum_b_lee'],
      ['a_lee', 'b_lee'],
    ],
    [
      ['Lab_1_alee', 'Lab_1_bo', 'Lab_2_alee'],
      ['alee', 'bo'],
    ],
    [
      ['Lab_Sum_alee', 'Lab_Sum_bo', 'Lab_Loops_cy', 'Lab_Loops_alee'],
      ['alee', 'bo', 'cy'],
    ],
    [['Homework 1_ana_lee'], ['ana_lee']],
    [
      ['HW_1001', 'HW_1002'],
      ['1001', '1002'],
    ],
    [
      ['HW_Group 1', 'HW_Group 2'],
      ['Group 1', 'Group 2'],
    ],
  ])('tells the title from the username in %j', async ([heads, names]) => {
    const rows = rowsOf(await run(folderWith(contentsOf(heads.map((head) => at(head, '01', '_a.c'))))));
    expect(Object.keys(rows)).toEqual(names);
  });

  test('the limit on files is for each upload', async () => {
    const headers = ['01', '02'].flatMap((day) => [...Array(260).keys()].map((n) => at('HW_al', day, `_${n}.h`)));
    const { attempts } = await run(folderWith(contentsOf([...headers, at('HW_al', '02', '_a.c')])));
    expect(attempts).toHaveLength(1);
  });

  test('a receipt settles the username', () =>
    expectRows(
      { [at('HW_x_a_lee', '01', '_a.c')]: MAIN, [at('HW_x_a_lee', '01', '.txt')]: 'Name: Ana (Annie) Lee (a_lee)\n' },
      { a_lee: ['a.c'] },
    ));

  test("the assignment's title may name the problem", async () => {
    const files = contentsOf([at('Sum_alee', '01', '_x.c'), at('Maximum_alee', '02', '_x.c')]);
    const { attempts } = await run(folderWith(files), { problems: TWO });
    expect(attempts.map(({ contestant, problem, isReplaced }) => [contestant, problem, isReplaced])).toEqual([
      ['alee', 'sum', undefined],
      ['alee', 'max', undefined],
    ]);
  });

  test('keeps the time', async () =>
    expect(await timesIn([at('HW_al', '01', '_a.c')])).toEqual(['2026-03-01T09:30:00']));
});

describe('Brightspace', () => {
  test('as folders, with namesakes and a group', () =>
    expectRows(
      [
        '1001-77 - Ana Lee - Mar 9, 2026 1115 AM/old.c',
        '1001-77 - Ana Lee - Mar 10, 2026 905 AM/new.c',
        '1002-77 - Ana Lee - Mar 9, 2026 240 PM/sum.c',
        '1003-77 - Group 1 - Cy Ray - Dec 31, 2025 1159 PM/old.c',
        '1003-77 - Group 1 - Bo Park - Jan 1, 2026 1201 AM/new.c',
        '1004-77 - s2026 Jo-Ann Fay - Mar 9, 2026 240 PM/essay.pdf',
        'index.html',
      ],
      {
        'Ana Lee (1001)': ['[old.c]', 'new.c'],
        'Ana Lee (1002)': ['sum.c'],
        'Group 1': ['[old.c]', 'new.c'],
        's2026 Jo-Ann Fay': [],
      },
    ));

  test('as files', async () =>
    expectRows(
      {
        '1001-77 - Ana Lee - Mar 9, 2026 1215 PM - sum - Mar 1, 2026 100.c': MAIN,
        '1001-77 - Ana Lee - Mar 9, 2026 105 PM - sum.c': MAIN,
        '1001-77 - Ana Lee - Mar 9, 2026 105 PM - io.h': '',
        '1002-77 - Bo Park- 9 March, 2026 1440 - work.zip': await zipOf({ 'main.c': MAIN }),
      },
      { 'Ana Lee': ['[sum - Mar 1, 2026 100.c]', 'sum.c io.h'], 'Bo Park': ['main.c'] },
    ));

  test.for([
    'Mar 9, 2026 905 PM',
    'March 09, 2026 0905 pm',
    'Mar 9, 2026 9_05\u202fPM',
    'Mar. 9, 2026 905 p.m.',
    '9 March, 2026 905 PM',
    '09 Mar 2026 2105',
    '9 maart 2026 2105',
    '9 mars 2026 21 h 05',
    '9 de marzo de 2026 2105',
    '9. März 2026 21.05',
    '2026-03-09 2105',
    '2026-03-09 210500',
  ])('reads the time %s', async (time) =>
    expect(await timesIn([`1-7 - Ana Lee - ${time}/a.c`])).toEqual(['2026-03-09T21:05:00']),
  );

  test('one date in numbers settles the order of day and month for all', () => {
    expect(parseTimes(['03-09-2026 0905', '03-13-2026 0905'])[0]).toBe('2026-03-09T09:05:00');
    expect(parseTimes(['03-09-2026 0905', '13-09-2026 0905'])[0]).toBe('2026-09-03T09:05:00');
  });

  test('dates that could be in either order need --count best', async () => {
    const files = ['1-7 - Ana - 03-04-2026 0905/a.c', '1-7 - Ana - 04-03-2026 0905/b.c'];
    await expect(run(folderWith(contentsOf(files)))).rejects.toThrow(/which of .* is the later attempt.*--count best/);
    expect((await run(folderWith(contentsOf(files)), { rule: 'best' })).attempts).toHaveLength(2);
  });
});

describe('Gradescope', () => {
  const METADATA = `---
submission_12:
  :submitters:
  - :name: Ana Lee
    :sid: '007'
    :email: ana@example.edu
  :created_at: 2026-03-01 10:00:00.123456000 -08:00
  :results:
    output: 'one: two

'
  :history:
  - :submitters:
    - :name: Nobody
submission_11:
  :submitters:
  - :name: Ana Lee
    :sid:
    :email: lee@example.edu
  - :name: Bo Park
    :email: bo@example.edu
  :created_at: 2026-03-02 10:00:00.000000000 Z
`;
  const exported = (files) =>
    Object.fromEntries(Object.entries(files).map(([path, content]) => [`assignment_5_export/${path}`, content]));
  const FILES = { 'submission_12/a.c': MAIN, 'submission_11/src/b.c': MAIN, 'submission_13/c.c': MAIN };

  test.for([(files) => files, exported])('each member of a group gets its work (%#)', (place) =>
    expectRows(place({ ...FILES, 'submission_metadata.yml': METADATA }), {
      'Ana Lee (007)': ['a.c'],
      'Ana Lee (lee@example.edu)': ['b.c'],
      'Bo Park': ['b.c'],
      submission_13: ['c.c'],
    }),
  );

  test('keeps the time', async () =>
    expect(await timesIn({ 'submission_12/a.c': MAIN, 'submission_metadata.yml': METADATA })).toEqual([
      '2026-03-01T10:00:00-08:00',
    ]));

  test('with no metadata, a submission is known by its number', () =>
    expectRows(exported(FILES), { submission_11: ['b.c'], submission_12: ['a.c'], submission_13: ['c.c'] }));

  test.for(['a: [', '', 'a: &a [*a]'])('refuses the metadata %j, and names a way out', async (text) => {
    const folder = folderWith(exported({ ...FILES, 'submission_metadata.yml': text }));
    await expect(run(folder)).rejects.toThrow(
      /submission_metadata.yml should say whose.*--pattern '\{contestant\}\/\*\*'/,
    );
    expect((await run(folder, { pattern: '{contestant}/**' })).attempts).toHaveLength(3);
  });

  test("metadata inside a student's upload is only a file", () =>
    expectRows(
      {
        'submission_12/submission_9/a.c': MAIN,
        'submission_12/submission_metadata.yml': '[',
        'submission_metadata.yml': METADATA,
      },
      { 'Ana Lee': ['a.c'] },
    ));
});

test.for([
  [
    'Autolab',
    [
      'a_1_lee@example.edu_9_sum.c',
      'a_1_lee@example.edu_10_sum2.c',
      'a_1_lee@example.org_1_sum.c',
      '2_bo@example.edu_my_sum.c',
      'cy@example.edu_cy@example.edu_1_sum.c',
    ],
    {
      'a_1_lee@example.edu': ['[sum.c]', 'sum2.c'],
      'a_1_lee@example.org': ['sum.c'],
      'bo@example.edu': ['my_sum.c'],
      'cy@example.edu': ['sum.c'],
    },
  ],
  [
    'Canvas',
    [
      'leeana_17_903_sum.c',
      'leeana_LATE_17_950_sum-1.c',
      'parkbo_2026_904_sum.c',
      'parkbo_2026_905_sum_slow.c',
      'raycy_19_text.html',
    ],
    { leeana: ['[sum.c]', 'sum.c'], parkbo: ['sum.c', 'sum_slow.c'], raycy: [] },
  ],
  [
    "Canvas's anonymous names",
    ['anon_aB3xZ_903_sum.c', 'LATE_anon_aB3xZ_904_sum-1.c', 'anon_Ab3Xz_905_sum.c', 'LATE_anon_12345_906_1_sum.c'],
    { 'anon_Ab3Xz (Ab3Xz)': ['sum.c'], 'anon_Ab3Xz (aB3xZ)': ['[sum.c]', 'sum.c'], anon_12345: ['1_sum.c'] },
  ],
  ["Canvas's bare ids", ['4017_90312_sum.c', 'LATE_4018_90313_sum.c'], { 4017: ['sum.c'], 4018: ['sum.c'] }],
  ['a Canvas quiz', ['leeana17_question_5_903_a.c', 'leeana17_question_6_904_io.h'], { leeana: ['a.c io.h'] }],
  [
    "Moodle's anonymous names",
    ['Participant_1_assignsubmission_file_/a.c', 'Participant_2_assignsubmission_file_/a.c'],
    { 'Participant (1)': ['a.c'], 'Participant (2)': ['a.c'] },
  ],
  [
    'namesakes in two Moodle courses',
    ['7a/Bo_1', '7a/Ana_2', '7b/Bo_3', '7b/Cy_4'].map((name) => `${name}_assignsubmission_file/a.c`),
    { 'Bo (1)': ['a.c'], 'Bo (3)': ['a.c'], Ana: ['a.c'], Cy: ['a.c'] },
  ],
])('%s', ([, files, rows]) => expectRows(files, rows));

test.for([
  [
    ['hw1_2026_03_ana.c', 'hw1_2026_03_bo.c'],
    ['hw1_2026_03_ana', 'hw1_2026_03_bo'],
  ],
  [
    ['loops_2026_10_ana.c', 'loops_2026_11_bo.c'],
    ['loops_2026_10_ana', 'loops_2026_11_bo'],
  ],
  [
    ['hw1_10_15_ana.c', 'hw1_10_16_bo.c'],
    ['hw1_10_15_ana', 'hw1_10_16_bo'],
  ],
  [
    ['cs_101_5_ana.c', 'cs_101_5_bo.c'],
    ['cs_101_5_ana', 'cs_101_5_bo'],
  ],
  [
    ['7_12_ana.c', '7_13_bo.c', '8_1_cy.c'],
    ['7_12_ana', '7_13_bo', '8_1_cy'],
  ],
  [
    ['sum_15_10_2026_ana.c', 'sum_16_10_2026_bo.c'],
    ['ana', 'bo'],
  ],
  [
    ['loops_20261015_2359_ana.c', 'loops_20261015_2301_bo.c'],
    ['loops_ana', 'loops_bo'],
  ],
  [
    ['ana_2026_03_01_sum.c', 'ana_2026-03-05.c', '2026-03-01 bo.c'],
    ['ana', 'bo'],
  ],
  [
    ['CS-2024-01-15.c', 'CS-2024-01-16/sum.c', 'id_2024_01_15.c', 'id_2024_02_15.c'],
    ['CS-2024-01-15', 'CS-2024-01-16', 'id_2024_01_15', 'id_2024_02_15'],
  ],
  [
    ['student_2026_03_01.c', 'student_2026_03_02.c'],
    ['student_2026_03_01', 'student_2026_03_02'],
  ],
  [
    ['loops_2026_03_01_1001.c', 'loops_2026_03_01_1002.c'],
    ['loops_1001', 'loops_1002'],
  ],
  [
    ['loops_20260301_1001.c', 'loops_20260301_1002.c'],
    ['loops_20260301_1001', 'loops_20260301_1002'],
  ],
  [
    ['ana/hw_3_100_final.c', 'bo/hw_3_100_final.c'],
    ['ana', 'bo'],
  ],
  [
    ['ana/submission_1/a.c', 'bo/submission_1/a.c'],
    ['ana', 'bo'],
  ],
])('%j are not from a course system', async ([files, names]) => {
  const { attempts, ignored } = await run(folderWith(contentsOf(files)));
  expect([[...new Set(attempts.map(({ contestant }) => contestant))], ignored]).toEqual([names, []]);
});

test('in Canvas, a file with another name replaces nothing', () =>
  expectRows(['leeana_17_903_sum.c', 'leeana_17_904_sum_old.c'], { leeana: ['sum.c', 'sum_old.c'] }));

test('names that may be dated or from Canvas are not merged, and --pattern is named', async () => {
  const { attempts, ignored } = await run(folderWith(contentsOf(['loops_10_15_ana.c', 'loops_10_16_bo.c'])));
  expect([attempts, ignored.map(({ reason }) => reason.includes('--pattern'))]).toEqual([[], [true, true]]);
});

test.for([
  [
    ['team-a/sum.c', 'team-b/sum.c', 'team-b/notes.txt'],
    ['team-a', 'team-b'],
  ],
  [
    ['team-a/main.c', 'team-b/main.c'],
    ['team-a', 'team-b'],
  ],
  [
    ['lee-a/sum.c', 'lee-a/io.h', 'lee-b/main.c', 'lee-b/notes.txt'],
    ['lee-a', 'lee-b'],
  ],
  [
    ['ana/sum.c', 'kim-b/notes.txt'],
    ['ana', 'kim-b'],
  ],
  [
    ['ana_A/main.c', 'ana_B/notes.txt', 'bo_B/main.c'],
    ['ana', 'bo'],
  ],
])("a letter in a folder's name means the same for all its files: %j", async ([files, names]) => {
  const rows = rowsOf(await run(folderWith(contentsOf(files)), { problems: TWO }));
  expect(Object.keys(rows).sort()).toEqual(names);
});

test.for([
  [undefined, 'last', [0, 100]],
  ['best', 'best', [100, 100]],
])('with the rule %s, a download is graded by the %s attempt', async ([given, rule, totals]) => {
  const download = folderWith({
    'HW_al_attempt_2026-03-01-10-00-00_a.py': 'print(2)',
    'HW_al_attempt_2026-03-02-10-00-00_a.py': 'print(0)',
    'HW_bo_attempt_2026-03-01-10-00-00_a.py': 'print(2)',
    'HW_bo_attempt_2026-03-01-10-00-00_scratch.py': 'print(0)',
  });
  const problems = [folderWith({ '1.in': '', '1.ans': '2' })];
  const results = await grade(download, { problems, out: folderWith(), rule: given });
  expect([results.rule, results.contestants.map(({ total }) => total)]).toEqual([rule, totals]);
});
