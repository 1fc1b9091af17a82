// Mistakes in the formats of scanf and printf.
import type { HintRule, ProgramFacts } from '../rule.js';
import { literalsIn } from '../search-source.js';

const RUN_FAILURES = ['WA', 'RTE', 'TLE', 'MLE', 'OLE'] as const;

const hasWindowsFormat = (program: ProgramFacts): boolean =>
  ['c', 'cpp'].includes(program.syntax) && literalsIn(program).some(({ value }) => /%I64[dui]/.test(value));

export const windowsFormat: HintRule = {
  id: 'windows-format',
  verdicts: RUN_FAILURES,
  inProgram: hasWindowsFormat,
  message: () =>
    '`%I64d` works only on Windows. Write `%lld` for a `long long`, and `%llu` in place of `%I64u`, in both scanf and printf.',
};

const WRONG_TYPE =
  /:(\d{1,7}):\d{1,7}: warning: format (?:\W{1,4}%\S{1,12} expects argument of|specifies) type (.{1,200})/g;
// These have one size on 64-bit Linux, so a mix of them does no harm.
const SAME_SIZE = /^\W{1,4}(?:unsigned )?long.{1,80}has type \W{1,4}(?:unsigned )?(?:long|u?int64_t|size_t)/;
const SIZE_AS_INT = /^\W{1,4}int\W{1,4} but .{1,80}(?:size_type|size_t|long unsigned int|unsigned long)\W/;
const POINTER_WANTED = /^[^,]{1,40}\*\W{1,4},? but [^*[]+\[-W/;
const WHOLE_ARRAY = /char ?\(\*\)/;

/** The line of the first format that the compiler warned of, and the rest of its warning. */
const findWrongFormat = (compileOutput: string): { line: string; types: string } | undefined =>
  [...compileOutput.matchAll(WRONG_TYPE)]
    .map(([, line = '', types = '']) => ({ line, types }))
    .find(({ types }) => ![SAME_SIZE, SIZE_AS_INT, WHOLE_ARRAY].some((harmless) => harmless.test(types)));

export const wrongFormat: HintRule = {
  id: 'wrong-format',
  verdicts: RUN_FAILURES,
  inProgram: (program) => findWrongFormat(program.compileOutput) !== undefined && !hasWindowsFormat(program),
  message: ({ compileOutput }) => {
    const { line, types = '' } = findWrongFormat(compileOutput) ?? {};
    return POINTER_WANTED.test(types) && !/^\W{1,4}char/.test(types)
      ? `On line ${line}, scanf is given a value where it needs an address. Put & before the variable, as in \`scanf("%d", &n)\`.`
      : `On line ${line}, a format of scanf or printf does not fit its variable. Use \`%d\` for an int, \`%lld\` for a long long, \`%lf\` for a double, \`%c\` for a char and \`%s\` for an array of char.`;
  },
};
