// Coverage of Python, by sys.settrace. A branch is a step from one line to the next.
import { basename } from 'node:path';
import { compile } from '../../languages/compile.js';
import { restoreNames } from '../../languages/program.js';
import type { Runtime } from '../../languages/runtime.js';
import type { Source } from '../../languages/source.js';
import type { ProblemSpec } from '../../model/problem.js';
import { itemAt } from '../../support/required.js';
import { REPORT_START, runForRecords, type Tracer } from './trace.js';

/** Runs the first of `paths`. The records are `FILE,FROM,TO,COUNT`, and a return goes to line 0. */
const startTraced = (paths: readonly string[]): string => String.raw`import atexit, os, sys, threading, types

folder = os.path.dirname(__file__)
paths = [os.path.join(folder, path) for path in ${JSON.stringify(paths)}]
counts = {}
output = os.dup(1)

def on_call(frame, event, argument):
    if frame.f_code.co_filename not in paths:
        return None
    file, last = paths.index(frame.f_code.co_filename), 0
    def on_step(frame, event, argument):
        nonlocal last
        if event != 'exception':
            step = (file, last, frame.f_lineno or 0 if event == 'line' else 0)
            counts[step] = counts.get(step, 0) + 1
            last = step[2]
        return on_step
    return on_step

@atexit.register
def report():
    with open(output, 'w') as file:
        print('\n${REPORT_START}', *('%d,%d,%d,%d' % (*step, count) for step, count in counts.items()), file=file)

with open(paths[0], 'rb') as file:
    code = compile(file.read(), paths[0], 'exec')
tracer, main = sys.modules['__main__'], types.ModuleType('__main__')
sys.modules['__main__'], main.__file__, sys.path[0] = main, paths[0], os.path.dirname(paths[0])
threading.settrace(on_call)
sys.settrace(on_call)
exec(code, vars(main))
`;

export const openPythonTracer = async (runtime: Runtime, problem: ProblemSpec, source: Source): Promise<Tracer> => {
  const paths = source.files.map(({ path }) => path);
  const start = { path: 'assize_tracer.py', text: startTraced(paths) };
  const program = await compile(runtime, { ...source, files: [start, ...source.files] });
  const own = { ...program, source, entry: itemAt(paths, 0) };
  const names = paths.map((path) => restoreNames(Buffer.from(basename(path)), own));
  return async (input, signal) => {
    const records = await runForRecords({ ...runtime, signal }, program, problem, input);
    const branches = records?.map(([file, from, to, count]) => ({
      id: `${file},${from},${to}`,
      file: names[Number(file)] ?? '',
      line: Number(to) || Number(from),
      count: Number(count),
    }));
    return branches && { branches, distances: new Map() };
  };
};
