// Debugging for C and C++, with the sanitizers of GCC or Clang.
import { words } from '../language.js';
import { type Debugging, type ErrorReport, errorThenTrace, replaceFlags } from './debugging.js';

/** Sanitizers cannot be linked statically, and a stripped program has no line numbers. */
const REPLACED_FLAGS = /^(?:-O\w*|-s|-static|\{static\})$/;

// A position-independent program may be loaded where the sanitizer keeps its heap, on kernels that randomise more bits.
const FLAGS = words(`
  -O1 -g1 -no-pie -fno-omit-frame-pointer -fno-optimize-sibling-calls -Wuninitialized
  -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
`);

/** The name of one C++ function can fill the part of standard error that is kept, so traces leave names out. */
const TRACE_FORMAT = 'stack_trace_format="#%n %s:%l"';

const ADDRESS_OPTIONS = [
  TRACE_FORMAT,
  'print_legend=0',
  // A leak is no fault in a contest, and looking for one needs ptrace.
  'detect_leaks=0',
  // These give a trace to failed assertions, uncaught exceptions and the library's own checks.
  'handle_abort=1',
  'handle_sigill=1',
  'quarantine_size_mb=64',
];

const findError = errorThenTrace(
  /^.+: runtime error: (.+)/m,
  /^Error: ((?:.+\n)+)\nObjects involved in the operation/m,
  /^terminate called after throwing an instance of (.+(?:\n {2}what\(\).+)?)/m,
  /: (Assertion [`'].+' failed)\.$/m,
  /==\d+==ERROR: (AddressSanitizer: .+?)(?: on (?:unknown )?address.*| \(pc .*|:? \(?0x.*)?$/m,
);

/** A report may go on to say where the memory was allocated, which is no part of the calls that failed. */
const readError = (stderr: string): ErrorReport | undefined => {
  const report = findError(stderr);
  const start = report?.trace.findIndex((line) => line.startsWith('#0 ')) ?? -1;
  const end = report?.trace.findIndex((line, index) => index > start && line.startsWith('#0 ')) ?? -1;
  return report && end !== -1 ? { ...report, trace: report.trace.slice(0, end) } : report;
};

/** Each of `libraryChecks` is the flags of one build. */
export const withSanitizers = (checks: string, ...libraryChecks: readonly (readonly string[])[]): Debugging => ({
  checks,
  unchecked: 'an unsigned overflow, a value that is cut short by a narrower type, or an array that is never set',
  builds: libraryChecks.map((flags) => ({ compile }) => ({
    compile: replaceFlags(compile, REPLACED_FLAGS, [...FLAGS, ...flags]),
  })),
  env: { ASAN_OPTIONS: ADDRESS_OPTIONS.join(':'), UBSAN_OPTIONS: `${TRACE_FORMAT}:print_stacktrace=1` },
  usesSanitizers: true,
  missingLibrary: {
    pattern: /(?:cannot (?:find|open)|shared libraries:).{0,200}(?:\b(?:lib|l)(?:a|ub)san|libclang_rt)/,
    install:
      'dnf install libasan libubsan; with apt, libgcc-N-dev for GCC N or libclang-rt-dev for Clang; with conda, libsanitizer',
  },
  readError,
  readWarning: errorThenTrace(/^.+: warning: (.+ uninitialized).*\[-W[\w-]*uninitialized\]$/m),
  frame: /^(?:#\d+ )?(?<file>.+?):(?<line>\d+)(?::\d+: (?:runtime error|warning):|$)/,
  causes: {
    'failed-assertion': /^Assertion `/,
    'integer-overflow': /signed integer overflow|negation of|cannot be represented|outside the range of representable/,
    'division-by-zero': /division by zero|: FPE/,
    'bad-shift': /\bshift\b/,
    'bad-comparator': /irreflexive|strict weak/,
    'unsorted-range': /not (?:partitioned|sorted)/,
    'empty-container': /empty container|!(?:this->)?empty\(\)/,
    'missing-key': /map::at|_Map_base::at/,
    'bad-number': /what\(\): sto[a-z]+$/,
    'index-out-of-range': /out[- _]of[- _](?:bounds|range)|buffer-(?:over|under)flow|insufficient space|size\(\)/,
    'invalid-iterator': /iterator/,
    'null-value': /null pointer/,
    'freed-memory': /use-after|double-free/,
    'bad-size': /length_error|bad_alloc|bad_array_new|allocation.size|out of memory|variable length array/,
    'stack-overflow': /stack-overflow/,
    'missing-return': /without returning a value/,
    uninitialised: /uninitialized|not a valid value for type/,
    'bad-argument': /not a valid argument|param-overlap/,
    'invalid-address': /: (?:SEGV|BUS)|misaligned/,
  },
});
