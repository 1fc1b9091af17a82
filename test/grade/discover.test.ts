import { describe, expect, test } from 'vitest';
import { discover } from '../../src/grade/discover/discover.js';
import { sourceOf } from '../../src/languages/source.js';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';
import { folderWith } from '../helpers/files.js';
import { zipWith } from '../helpers/zip.js';

const MAIN = 'int main() {}\n';
const THREE = [
  { id: 'willows', title: 'Върби' },
  { id: 'potions', title: 'Magic Potions' },
  { id: 'olympiad', title: 'Olympiad' },
];
const ONE = THREE.slice(0, 1);

const run = (path, problems, options = {}) =>
  discover(path, { problems, languages: BUILT_IN_LANGUAGES, exclude: [], ...options });

/** Rows are `[path, 'contestant problem']`, or `'contestant -'` and `'-'` for an ignored file. */
const expectLayout = async (problems, rows, options = {}) => {
  const files = Object.fromEntries(rows.map(([path]) => [path, MAIN]));
  const discovered = await run(folderWith(files), problems, options);
  const found = [
    ...discovered.attempts.map(({ file, contestant, problem }) => [file, `${contestant} ${problem}`]),
    ...discovered.ignored.map(({ file, contestant }) => [file, contestant === undefined ? '-' : `${contestant} -`]),
  ];
  expect(found.sort()).toEqual(rows.map(([path, result]) => [path.normalize('NFC'), result]).sort());
  expect(await run(await zipWith(Object.entries(files).reverse()), problems, options)).toEqual(discovered);
};

const MIXED = [
  ['Ana/Willows.CPP', 'Ana willows'],
  ['ana/b.py', 'Ana potions'],
  ['ana/notes.txt', 'Ana -'],
  ['ana/mystery.cpp', 'Ana -'],
  ['ana/willows.cpp~', 'Ana -'],
  ['POTIONS/Иван Петров.cpp', 'Иван Петров potions'],
  ['иван петров_върби.cpp', 'Иван Петров willows'],
  ['Йо/С.cpp'.normalize('NFD'), 'Йо olympiad'],
  ['Йо/задача А.cpp', 'Йо willows'],
  ['bob_lee_C.java', 'bob_lee olympiad'],
  ['bob_lee_trees.java', 'bob_lee -'],
  ['cy/Magic Potions/sol.cpp', 'cy potions'],
  ['cy/willows/potions.cpp', 'cy -'],
  ['A/dee/main.cpp', 'dee willows'],
  ['Eve B/willows.cpp', 'Eve B willows'],
  ['fay/essay.pdf', 'fay -'],
  ['gus.cpp', 'gus -'],
  ['willows.cpp', '-'],
  ['README.md', '-'],
  ['.DS_Store', '-'],
];

describe('layouts, the same from a folder and a zip', () => {
  test.each(['', 'Class 7/', 'export/Class 7/', 'hw-submissions/'])('mixed, under "%s"', (wrapper) =>
    expectLayout(
      THREE,
      MIXED.map(([path, result]) => [wrapper + path, result]),
    ),
  );

  test.each([
    [
      'one problem',
      ONE,
      [
        ['ana.cpp', 'ana willows'],
        ['ana (1).cpp', 'ana willows'],
        ['team1.py', 'team1 willows'],
        ['team2.py', 'team2 willows'],
        ['a.c', 'a willows'],
        ['bob/anything.c', 'bob willows'],
        ['cy.rar', 'cy -'],
        ['statement.pdf', '-'],
      ],
    ],
    [
      'another problem beside the right one',
      ONE,
      [
        ['ana/willows.cpp', 'ana willows'],
        ['ana/potions.cpp', 'ana -'],
        ['ana/B.cpp', 'ana -'],
        ['ana/main.cpp', 'ana willows'],
        ['bob/potions.cpp', 'bob willows'],
      ],
    ],
    [
      "another problem's folder",
      ONE,
      [
        ['willows/ana.cpp', 'ana willows'],
        ['potions/ana.cpp', 'ana -'],
        ['potions/bob.cpp', 'bob -'],
      ],
    ],
    [
      'a lone contestant',
      THREE,
      [
        ['ana/willows.cpp', 'ana willows'],
        ['ana/B.cpp', 'ana potions'],
      ],
    ],
    ['a lone contestant with a letter', ONE, [['ana/A.cpp', 'ana willows']]],
    [
      'a lone contestant with two letters',
      ONE,
      [
        ['ana/A.cpp', 'ana willows'],
        ['ana/B.cpp', 'ana -'],
      ],
    ],
    [
      'a lone problem',
      THREE,
      [
        ['potions/ana.cpp', 'ana potions'],
        ['potions/bob.cpp', 'bob potions'],
      ],
    ],
    [
      'a wrapper named for a problem',
      THREE,
      [
        ['potions-2026/ana.cpp', 'ana potions'],
        ['potions-2026/bob.cpp', 'bob potions'],
      ],
    ],
    [
      'one source in the class',
      ONE,
      [
        ['ana/tree.cpp', 'ana willows'],
        ['bob/essay.pdf', 'bob -'],
      ],
    ],
    [
      'one contestant with sources',
      ONE,
      [
        ['ana/tree.cpp', 'ana willows'],
        ['ana/fast.cpp', 'ana willows'],
        ['bob/essay.pdf', 'bob -'],
      ],
    ],
    [
      'Cyrillic order',
      THREE,
      [
        ['ana/А.cpp', 'ana willows'],
        ['ana/Б.cpp', 'ana -'],
        ['ana/В.cpp', 'ana -'],
        ['bob/В.cpp', 'bob potions'],
      ],
    ],
    [
      'groups of people',
      ONE,
      [
        ['7a/ana/willows.cpp', '7a -'],
        ['7a/bob/willows.cpp', '7a -'],
        ['cy/willows.cpp', 'cy willows'],
      ],
    ],
    [
      'groups of loose files',
      ONE,
      [
        ['7a/ana.cpp', '7a -'],
        ['7a/bob.cpp', '7a -'],
        ['7b/cy/main.cpp', '7b -'],
        ['7b/dee_final.cpp', '7b -'],
        ['7c/willows/eve.cpp', '7c -'],
        ['7c/willows/fay.cpp', '7c -'],
        ['gus/tree.cpp', 'gus willows'],
        ['gus/tree2_final.cpp', 'gus willows'],
        ['gus/gus.cpp', 'gus willows'],
        ['gus/my solution.cpp', 'gus willows'],
      ],
    ],
    [
      'groups of flat files',
      THREE,
      [
        ['7a/ana_willows.cpp', '7a -'],
        ['7a/bob_willows.cpp', '7a -'],
        ['cy/willows_fast.cpp', 'cy willows'],
        ['cy/willows_slow.cpp', 'cy willows'],
      ],
    ],
    [
      'Moodle',
      THREE,
      [
        ['Ана Иванова_11_assignsubmission_file_/A.cpp', 'Ана Иванова willows'],
        ['Bo Li_12_assignsubmission_file/B.cpp', 'Bo Li (12) potions'],
        ['Bo Li_13_assignsubmission_file_B.cpp', 'Bo Li (13) potions'],
      ],
    ],
    [
      'Moodle by assignment',
      THREE,
      [
        ['willows/Bo_1_assignsubmission_file/x.cpp', 'Bo willows'],
        ['potions/Bo_2_assignsubmission_file/x.cpp', 'Bo potions'],
      ],
    ],
    [
      'Canvas',
      THREE,
      [
        ['libo_1_90_willows.cpp', 'libo (1) willows'],
        ['libo_LATE_2_91_willows-1.cpp', 'libo (2) willows'],
        ['ana_3_92_essay.pdf', 'ana -'],
      ],
    ],
    [
      'GitHub Classroom',
      THREE,
      [
        ['hw-1-submissions/hw-1-ana-b/src/potions.cpp', 'ana-b potions'],
        ['hw-1-submissions/bob/C.cpp', 'bob olympiad'],
      ],
    ],
  ])('%s', (_, problems, rows) => expectLayout(problems, rows));

  test.each([
    [
      '{contestant}/task-{problem}/*',
      [
        ['all/ana/TASK-b/x.cpp', 'ana potions'],
        ['all/bob/task-z/x.cpp', 'bob -'],
        ['all/cy/x.cpp', '-'],
      ],
    ],
    [
      '*/{contestant}_{problem}',
      [
        ['7a/ana_lee_willows.cpp', 'ana_lee willows'],
        ['7b/bob_C.py', 'bob olympiad'],
      ],
    ],
    [
      '*/{contestant}',
      [
        ['7a/ana/willows.cpp', 'ana willows'],
        ['7b/bob/B.py', 'bob potions'],
      ],
    ],
  ])('the pattern %s', (pattern, rows) => expectLayout(THREE, rows, { pattern }));
});

test.each([
  ['*.cpp', 'lacks {contestant}'],
  ['{student}/*', 'has {student}'],
])('refuses the pattern %s', (pattern, cause) => expect(run(folderWith(), ONE, { pattern })).rejects.toThrow(cause));

test.each([
  [['ana/willows.cpp', 'ana/willows (1).cpp', 'ana/willows2.cpp', 'ana/A_v3.cpp', 'ana/willows10.cpp']],
  [['team7.cpp', 'team7 (1).cpp', 'team7_v2.cpp']],
  [['ana_5_99_willows.cpp', 'ana_LATE_5_100_willows-1.cpp', 'ana_5_101_a.cpp']],
])('orders the attempts %j', async (paths) => {
  const { attempts } = await run(folderWith(Object.fromEntries(paths.map((path) => [path, MAIN]))), ONE);
  expect(attempts.map(({ file }) => file)).toEqual(paths);
});

test.each([
  [
    'one main',
    { 'ana/willows/main.cpp': MAIN, 'ana/willows/tree.cpp': 'int f;', 'ana/willows/tree.h': '' },
    ['ana/willows: main.cpp tree.cpp tree.h'],
  ],
  ['two mains', { 'ana/A/1.cpp': MAIN, 'ana/A/2.cpp': MAIN }, ['ana/A/1.cpp: main.cpp', 'ana/A/2.cpp: main.cpp']],
  ['an empty attempt', { 'ana/A.cpp': MAIN, 'ana/A2.cpp': '' }, ['ana/A.cpp: main.cpp', 'ana/A2.cpp: main.cpp']],
  [
    'scripts',
    { 'ana/A.py': 'print(1)', 'ana/A2.py': 'if __name__ == "": 1' },
    ['ana/A.py: main.py', 'ana/A2.py: main.py'],
  ],
  [
    'an import',
    { 'ana/A.py': 'import util', 'ana/util.py': 'def main(): 1', 'ana/B.py': '1' },
    ['ana/A.py: A.py util.py', 'ana/B.py: main.py'],
  ],
  [
    'a shared header',
    { 'ana/A.c': `#include "io.h"\n${MAIN}`, 'ana/B.c': MAIN, 'ana/io.h': '' },
    ['ana/A.c: A.c io.h', 'ana/B.c: main.c'],
  ],
  [
    'packages',
    { 'ana/A/src/app/Main.java': MAIN, 'ana/A/src/model/Tree.java': '' },
    ['ana/A/src: app/Main.java model/Tree.java'],
  ],
  [
    'a class named for the problem',
    { 'ana/Main.java': `Willows w; ${MAIN}`, 'ana/Willows.java': '' },
    ['ana: Main.java Willows.java'],
  ],
  [
    'Canvas uploads',
    { 'ana_1_1_A.c': MAIN, 'ana_1_2_io.h': '', 'ana_1_3_A-1.c': MAIN, 'ana_1_4_io-1.h': '' },
    ['ana_1_1_A.c: A.c io.h', 'ana_1_3_A-1.c: A.c io.h'],
  ],
])('programs and attempts: %s', async (_, files, expected) => {
  const { attempts, ignored } = await run(folderWith(files), THREE);
  expect(
    attempts.map(
      ({ file, submission }) =>
        `${file}: ${sourceOf(submission, BUILT_IN_LANGUAGES)
          .files.map(({ path }) => path)
          .join(' ')}`,
    ),
  ).toEqual(expected);
  expect(ignored).toEqual([]);
});

test('a chosen language takes only its own extensions', async () => {
  const { attempts } = await run(folderWith({ 'ana.py': '', 'bob.cpp': '' }), ONE, { language: 'pypy' });
  expect(attempts.map(({ submission }) => submission.language)).toEqual(['pypy', 'cpp']);
});
