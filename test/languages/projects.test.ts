// Projects as students hand them in. `judge` on the folder and `grade` must find the same program in each.
import { describe, expect, test } from 'vitest';
import { discover } from '../../src/grade/discover/discover.js';
import { compiledPathsOf } from '../../src/languages/compiled-files.js';
import { sourceOf } from '../../src/languages/source.js';
import { readSubmission } from '../../src/languages/submission.js';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { builtInLanguage, judgePath, outcomeOf } from './judging.js';

const c = (top) =>
  `#include <stdio.h>\n${top}\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }\n`;
const ADD_H = 'int add(int a, int b);\n';
const ADD_C = 'int add(int a, int b) { return a + b; }\n';
const java = (name, sum = 'a + b') =>
  `public class ${name} { public static void main(String[] s) { var in = new java.util.Scanner(System.in); int a = in.nextInt(), b = in.nextInt(); System.out.println(${sum}); } }\n`;
const adder = (more = '') => `public class Adder { static int add(int a, int b) { return a + b; } ${more} }\n`;
const PYTHON = 'def add(a, b):\n    return a + b\nprint(add(*map(int, input().split())))\n';
const JS = "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(a + b);\n";
const GO = 'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }\n';
const RUST = builtInLanguage('rust').selfTest;
const pascal = (top) => `${top}\nvar a, b: longint;\nbegin read(a, b); writeln(add(a, b)) end.\n`;
const ADD_PAS = 'function add(a, b: longint): longint; begin add := a + b end;\n';

/** Each has its files, and those that `{sources}` names, the starting one first. */
const PROJECTS = {
  JUnit: [
    {
      'src/main/java/App.java': `// See AppTest.\n${java('App')}`,
      'src/main/java/module-info.java': 'module app { requires junit; }',
      'src/test/java/AppTest.java':
        'import org.junit.Test;\nclass AppTest { @Test void a() { System.setIn(System.in); App.main(null); } }',
      'src/test/java/Fixtures.java': 'import org.mockito.Mockito;\nclass Fixtures {}',
    },
    ['App.java'],
  ],
  'a Java test with its own main': [
    {
      'Sum.java': java('Sum'),
      'SumTester.java': 'class SumTester { public static void main(String[] s) { Sum.main(s); } }',
    },
    ['Sum.java'],
  ],
  'a Java helper with its own main': [
    {
      'Sum.java': java('Sum', 'Adder.add(a, b)'),
      'Adder.java': adder('public static void main(String[] s) { add(1, 2); }'),
    },
    ['Sum.java', 'Adder.java'],
  ],
  'a Java program named as a test': [
    { 'AdderTest.java': java('AdderTest', 'Adder.add(a, b)'), 'Adder.java': adder() },
    ['AdderTest.java', 'Adder.java'],
  ],
  'pytest and unittest': [
    {
      'adding.py': PYTHON,
      'test_adding.py': 'from adding import add\ndef test_add():\n    assert add(1, 2) == 3\n',
      'tests/__init__.py': '',
      'tests/cases.py': 'import unittest, adding\nif __name__ == "__main__":\n    unittest.main()\n',
      'conftest.py': '',
    },
    ['adding.py'],
  ],
  'a Python program named test': [
    { 'test.py': 'import adder\nadder.run()\n', 'adder.py': 'def run():\n    print(sum(map(int, input().split())))\n' },
    ['test.py', 'adder.py'],
  ],
  'a Python module that holds its tests': [
    {
      'main.py': 'from adder import add\nprint(add(*map(int, input().split())))\n',
      'adder.py': 'import unittest\nadd = lambda a, b: a + b\nclass T(unittest.TestCase): pass\n',
    },
    ['main.py', 'adder.py'],
  ],
  'gtest, Catch and doctest': [
    {
      'main.cpp': c('#include "add.h"'),
      'add.h': ADD_H,
      'add.cpp': `// Called from main().\n${ADD_C}`,
      'add_unittest.cc': '#include <gtest/gtest.h>\nTEST(Add, Small) {}\n',
      'cases.cpp': '#include <catch2/catch_test_macros.hpp>\n#include "add.cpp"\nTEST_CASE("a") {}\n',
      'tests/main.cpp': '#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include "doctest.h"\n',
    },
    ['main.cpp', 'add.cpp'],
  ],
  'a C test with its own main': [
    {
      'calc.c': c('#include "add.h"'),
      'add.h': ADD_H,
      'add.c': `${ADD_C}#ifdef SELF_CHECK\nint main() {}\n#endif\n`,
      'test.c': '#include <assert.h>\n#include "add.h"\nint main() { assert(add(1, 2) == 3); }\n',
    },
    ['calc.c', 'add.c'],
  ],
  'a test in another language': [
    { 'calc.c': c(ADD_C), 'run_tests.py': 'import subprocess\nassert subprocess.run("./calc", stdin=open("1.in"))\n' },
    ['calc.c'],
  ],
  'sources that include sources': [
    {
      'main.cpp': c('#include "lib/all.h"'),
      'lib/all.h': '#ifndef ALL\n#define ALL\n#include "add.cpp"\n#include "more.tpp"\n#endif\n',
      'lib/add.cpp': '#include "../plus.cpp"\nint add(int a, int b) { return plus(a, b) + zero(); }\n',
      'lib/more.tpp': '',
      'plus.cpp': 'int zero();\nint plus(int a, int b) { return a + b; }\n',
      'zero.cpp': 'int zero() { return 0; }\n',
    },
    ['main.cpp', 'zero.cpp'],
  ],
  'an include that is commented out': [
    { 'main.c': c(`// #include "add.c"\n${ADD_H}`), 'add.c': ADD_C },
    ['main.c', 'add.c'],
  ],
  'C++ that includes C': [{ 'calc.cpp': c('#include "add.c"'), 'add.c': ADD_C }, ['calc.cpp']],
  'Go tests': [
    {
      'calc.go': GO,
      'calc_test.go': 'package main\nimport "testing"\nfunc TestMain(m *testing.M) { main() }\n',
      'example_test.go': 'package main_test\n',
    },
    ['calc.go'],
  ],
  Jest: [
    {
      'calc.js': JS,
      'calc.test.js': "const calc = require('./calc');\ntest('adds', () => expect(calc).toBeTruthy());\n",
      '__tests__/more.ts': "import { it } from 'vitest';\n",
      'jest.config.js': 'module.exports = {};\n',
    },
    ['calc.js'],
  ],
  'Rust tests': [
    {
      'src/main.rs': `${RUST}#[cfg(test)]\nmod tests { #[test] fn a() {} }\n`,
      'tests/cli.rs': 'use assert_cmd::Command;\n#[test]\nfn runs() {}\n',
    },
    ['main.rs'],
  ],
  'Pascal units': [
    {
      'calc.pas': pascal('uses math,\n  Adder;'),
      'Adder.pas': `unit Adder;\ninterface function add(a, b: longint): longint;\nimplementation ${ADD_PAS}end.`,
      'checks.pas': 'program checks;\nuses fpcunit, Adder;\nbegin end.',
    },
    ['calc.pas', 'Adder.pas'],
  ],
  'a Pascal include': [{ 'calc.pas': pascal('{$I add.pas}'), 'add.pas': ADD_PAS }, ['calc.pas', 'add.pas']],
  xUnit: [
    {
      'App/Program.cs': 'Console.WriteLine(Console.ReadLine().Split().Select(int.Parse).Aggregate(Adder.Add));\n',
      'App/Adder.cs': 'static class Adder { public static int Add(int a, int b) => a + b; }\n',
      'App/obj/Debug/App.AssemblyInfo.cs': '[assembly: System.Reflection.AssemblyTitle("App")]\n',
      'App/obj/Release/App.AssemblyInfo.cs': '[assembly: System.Reflection.AssemblyTitle("App")]\n',
      'App.Tests/UnitTest1.cs': 'public class UnitTest1 { [Fact] public void A() {} }\n',
      'App.Tests/Usings.cs': 'global using Xunit;\n',
    },
    ['Program.cs', 'Adder.cs'],
  ],
  Minitest: [
    {
      'calc.rb': "require_relative 'lib/adder'\nputs add(*gets.split.map(&:to_i))\n",
      'lib/adder.rb': 'def add(a, b) a + b end\n',
      'test/adder_test.rb': "require 'minitest/autorun'\nrequire_relative '../lib/adder'\n",
    },
    ['calc.rb', 'adder.rb'],
  ],
  Hspec: [
    {
      'app/Main.hs': 'import Adder\nmain = interact (show . add . map read . words)\n',
      'src/Adder.hs': 'module Adder where\nadd :: [Int] -> Int\nadd = sum\n',
      'test/Spec.hs': 'import Test.Hspec\nmain = hspec (return ())\n',
      'Setup.hs': 'import Distribution.Simple\nmain = defaultMain\n',
    },
    ['Main.hs', 'Adder.hs'],
  ],
  'kotlin.test': [
    {
      'calc.kt': 'fun main() { println(add(readln())) }\n',
      'helpers.kt': 'fun add(line: String) = line.split(" ").sumOf { it.toInt() }\n',
      'CalcTest.kt': 'import kotlin.test.Test\nclass CalcTest { @Test fun a() {} }\n',
    },
    ['calc.kt', 'helpers.kt'],
  ],
};

/** Only these are also compiled, since the rest come down to files that other tests compile. */
const COMPILED = /sources that|includes C|C test|Java helper|Pascal|xUnit|Minitest|Hspec/;

const namesOf = (submission) => {
  const { files, language } = sourceOf(submission, BUILT_IN_LANGUAGES);
  const paths = files.length === 1 ? [submission.files[0].name] : compiledPathsOf(files, builtInLanguage(language));
  return paths.map((path) => path.split('/').at(-1));
};

const discoverOne = (files) => {
  const own = Object.entries(files).map(([path, text]) => [`ana/${path}`, text]);
  const folder = folderWith({ ...Object.fromEntries(own), 'bo/sum.py': '' });
  return discover(folder, { problems: [{ id: 'sum', title: 'Sum' }], languages: BUILT_IN_LANGUAGES, exclude: [] });
};

describe.for(Object.entries(PROJECTS))('a project with %s', ([title, [files, expected]]) => {
  test('is one program, to judge and to grade', async () => {
    expect(namesOf(readSubmission(folderWith(files), BUILT_IN_LANGUAGES))).toEqual(expected);
    const { attempts } = await discoverOne(files);
    expect(
      attempts.filter(({ contestant }) => contestant === 'ana').map(({ submission }) => namesOf(submission)),
    ).toEqual([expected]);
  });

  if (COMPILED.test(title)) {
    test('is accepted', async (context) => {
      const folder = folderWith(files);
      needs(context, builtInLanguage(readSubmission(folder, BUILT_IN_LANGUAGES).language).tool[0]);
      expect(outcomeOf(await judgePath(folder))).toBe('AC');
    });
  }
});

test('another program in the folder is not compiled with the one named main', async () => {
  expect(outcomeOf(await judgePath(folderWith({ 'main.c': c(ADD_C), 'brute.c': c(ADD_C) })))).toBe('AC');
});

test('grade says why it left a test out', async () => {
  const { ignored } = await discoverOne(PROJECTS['Go tests'][0]);
  expect(ignored.map(({ file, reason }) => [file, reason])).toEqual(
    ['ana/calc_test.go', 'ana/example_test.go'].map((file) => [file, expect.stringContaining('unit test')]),
  );
});

test.for([
  [{ 'test.py': PYTHON, 'test2.py': PYTHON }, 2],
  [{ 'sum.c': c(ADD_C), 'sum_test.c': c(`#include <assert.h>\n${ADD_C}`) }, 2],
  [{ 'sum.py': `import unittest\n${PYTHON}`, 'sum2.py': PYTHON }, 2],
  [{ 'SumTest.java': 'import org.junit.Test;' }, 1],
])('what may be a solution stays an attempt (%#)', async ([files, count]) => {
  const { attempts } = await discoverOne(files);
  expect(attempts.filter(({ contestant }) => contestant === 'ana')).toHaveLength(count);
});

test('a Java program takes the class that it uses from another program, but not one that it only seems to', async () => {
  const { attempts } = await discoverOne({
    'Main.java': `${java('Main', 'Solution.add(a, b) + Final')} class Pair {}`,
    'Solution.java': java('Solution'),
    'Final.java': `${java('Final')} class Pair {}`,
  });
  expect(attempts.map(({ submission }) => namesOf(submission))).toContainEqual(['Main.java', 'Solution.java']);
});
