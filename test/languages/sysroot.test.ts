import { chmodSync } from 'node:fs';
import { machine } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProgram } from '../../src/support/find-program.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { judgeText, outcomeOf } from './judging.js';

test("a compiler that is laid out as conda's reads its sysroot, and nothing else beside it", async (context) => {
  needs(context, 'gcc');
  const headers = `${machine()}-conda-linux-gnu/sysroot/usr/include`;
  const prefix = folderWith({
    'bin/gcc': `#!/bin/sh\nexec ${findProgram('gcc')} -isystem "\${0%/bin/gcc}/${headers}" "$@"\n`,
    [`${headers}/five.h`]: '#define FIVE "5"\n',
    'notes/five.h': '#define FIVE "5"\n',
  });
  chmodSync(join(prefix, 'bin/gcc'), 0o755);
  const config = JSON.stringify({ languages: { c: { tool: [join(prefix, 'bin/gcc')] } } });
  const outcomeWith = async (header) =>
    outcomeOf(
      await judgeText('main.c', `#include <stdio.h>\n#include <${header}>\nint main(void) { puts(FIVE); }\n`, {
        config,
      }),
    );
  expect(await outcomeWith('five.h')).toBe('AC');
  expect(await outcomeWith(join(prefix, 'notes/five.h'))).toMatch(/^CE[\s\S]*Permission denied/);
});
