import { type Debugging, errorThenTrace } from '../debug/debugging.js';
import { type Language, words } from '../language.js';

const debugging: Debugging = {
  checks: "Go's stack trace",
  unchecked: 'an integer overflow',
  readError: errorThenTrace(/^(?:panic|fatal error): (.+)/m),
  frame: /^\t(?<file>.+):(?<line>\d+)(?: |$)/,
  causes: {
    'bad-size': /makeslice/,
    'index-out-of-range': /out of range/,
    'division-by-zero': /divide by zero/,
    'bad-shift': /negative shift/,
    'null-value': /nil (?:pointer|map)/,
    'stack-overflow': /stack overflow/,
  },
};

export const go: Language = {
  id: 'go',
  name: 'Go',
  aliases: ['golang'],
  extensions: ['.go'],
  sourceEncoding: 'utf-8',
  tool: ['go'],
  install: 'apt install golang-go',
  version: ['version'],
  locate: ['env', 'GOROOT'],
  compile: words('{tool} build -buildmode=exe -o main {sources}'),
  run: ['{dir}/main'],
  env: {
    CGO_ENABLED: '0',
    GO111MODULE: 'off',
    GOTOOLCHAIN: 'local',
    // Makes -pkgdir apply to the standard library: see go-library.ts.
    GODEBUG: 'installgoroot=all',
    // With no folder for its counters, Go starts no telemetry process, and prints no warning that it could not.
    XDG_CONFIG_HOME: '/dev/null',
    GOMAXPROCS: '2',
    GOMEMLIMIT: '{softLimitMB}MiB',
  },
  readable: ['{prefix}', '/usr/share/go-*'],
  timeFactor: 1,
  outOfMemory: ['runtime: out of memory'],
  debugging,
  selfTest: 'package main\n\nimport "fmt"\n\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }\n',
};
