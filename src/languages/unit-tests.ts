// Finds the files of a project that test its program or set up its tools, and are no part of it.
import { basename, dirname, extname } from 'node:path';
import { needsMain, type Outline, readsInput, uses } from './outline.js';
import type { Syntax } from './syntax.js';

const C_FRAMEWORKS =
  /#[ \t]*include[ \t]*["<](?:[\w.-]+\/)*(?:gtest|gmock|catch2?|catch_\w+|doctest|boost\/test|cppunit|CppUTest|CppUnitTest|cxxtest|CUnit|criterion|cmocka|unity|acutest|minunit|munit)[./]|#[ \t]*include[ \t]*<check\.h>/;
const JVM_FRAMEWORKS = /\b(?:org\.(?:junit|testng)|junit\.framework|kotlin\.test|io\.kotest)\b|@Test\b/;

/** What shows that a file uses a framework for tests. */
const FRAMEWORKS: Readonly<Record<Syntax, RegExp>> = {
  c: C_FRAMEWORKS,
  cpp: C_FRAMEWORKS,
  cs: /\busing (?:static )?(?:NUnit|Xunit|Microsoft\.VisualStudio\.TestTools)\b|\[(?:Test|TestMethod|Fact|Theory)\]/,
  go: /\*testing\.[TBFM]\b/,
  hs: /^import +(?:qualified +)?Test\.(?:HUnit|Hspec|QuickCheck|Tasty)\b/m,
  java: JVM_FRAMEWORKS,
  js: /['"](?:node:test|vitest|mocha|chai|ava|tape|@jest\/globals)['"]|^(?:describe|test|it)\(['"`]/m,
  kt: JVM_FRAMEWORKS,
  pas: /\b(?:fpcunit|consoletestrunner|TestFramework|DUnitX)\b/i,
  py: /^[ \t]*(?:import|from) (?:unittest|pytest|nose2?|hypothesis)\b/m,
  rb: /\brequire\w* ['"](?:minitest|rspec|test\/unit|(?:spec|test)_helper)\b|^(?:RSpec\.)?describe\b/m,
  rs: /#\[test\]/,
};

/** Like test_sum, sum.spec and tests, or SumTest and TestSum, but not `contest` or `fastest`. */
const TEST_NAMES = [/(?:^|[\W_])(?:(?:unit|run)?tests?|tester|spec)(?:[\W_\d]|$)/i, /(?:Tests?|Tester|Spec)(?![a-z])/];
const TEST_FOLDER = /(?:^|\/)(?:(?:unit_?)?tests?|__tests__|specs?|benches|[^/]+\.tests?)(?:\/|$)/i;

/** Files that only a build tool or a test runner reads, and what .NET generates under obj/. */
const TOOL_FILE =
  /(?:^|\/)(?:[^/]+_test\.go|conftest\.py|(?:spec|test)_helper\.rb|module-info\.java|Setup\.hs|[\w-]+\.config\.[cm]?[jt]s|obj\/(?:Debug|Release)\/.+\.cs)$/;

const ASSERTION = /assert|\bexpect\s*\(/i;

const usesFramework = ({ syntax, text }: Outline): boolean => syntax !== undefined && FRAMEWORKS[syntax].test(text);

const hasTestName = ({ path }: Outline): boolean => TEST_NAMES.some((name) => name.test(basename(path, extname(path))));

const isNamedAsTest = (file: Outline): boolean => hasTestName(file) || TEST_FOLDER.test(dirname(file.path));

/** A solution may hold its own tests, and people often name one `test`. But a solution reads its input. */
const looksLikeTest = (file: Outline, all: readonly Outline[]): boolean => {
  if (TOOL_FILE.test(file.path)) {
    return true;
  }
  if (usesFramework(file)) {
    return hasTestName(file) || !readsInput(file) || (isNamedAsTest(file) && all.some((other) => uses(file, other)));
  }
  if (!isNamedAsTest(file)) {
    return false;
  }
  // With no framework, the file is a test only if another could be the program without it.
  const others = all.filter((other) => !isNamedAsTest(other));
  const checksResults = ASSERTION.test(file.code);
  const mayBeTheProgram = (other: Outline): boolean =>
    other.hasMain || (!needsMain(other) && readsInput(other) && (checksResults || file.stem !== 'test'));
  const startsOthers = others.some((other) => uses(file, other)) || /\bsubprocess\b|child_process/.test(file.text);
  return others.some(mayBeTheProgram) && (!readsInput(file) || (checksResults && startsOthers));
};

/** A file that the rest of the project uses is never among them, and neither is every file of a project. */
export const findUnitTests = (files: readonly Outline[]): Set<Outline> => {
  const tests = new Set(files.filter((file) => looksLikeTest(file, files)));
  const kept = files.filter((file) => !tests.has(file));
  // The loop also visits the files that it adds.
  for (const user of kept) {
    for (const used of [...tests].filter((test) => uses(user, test))) {
      tests.delete(used);
      kept.push(used);
    }
  }
  return kept.length === 0 ? new Set() : tests;
};
