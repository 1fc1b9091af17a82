// Coverage of a module, by V8's block counters.
import type { Profiler, Session } from 'node:inspector';
import { createRequire, SourceMap } from 'node:module';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Branch } from '../../coverage/trace.js';
import type { BundledModule } from '../../modules/bundle.js';
import { SCRIPT_PREFIX } from './hosted-module.js';

/** V8 reports nested ranges whose ends differ from run to run, so each word of the script stands for a branch. */
const wordsOf = ({ script, sourceMap }: BundledModule): (Omit<Branch, 'count'> & { offset: number })[] => {
  const map = new SourceMap(JSON.parse(sourceMap));
  let lineEnd = SCRIPT_PREFIX.length;
  return script.split('\n').flatMap((text, row) => {
    const lineStart = lineEnd;
    lineEnd += text.length + 1;
    return [...text.matchAll(/\w+/g)].flatMap(({ index }) => {
      const entry = map.findEntry(row, index);
      // The bundler's own lines have no entry.
      if (!('originalLine' in entry) || entry.generatedLine !== row) {
        return [];
      }
      const file = basename(decodeURIComponent(entry.originalSource));
      return { id: `${lineStart + index}`, offset: lineStart + index, file, line: entry.originalLine + 1 };
    });
  });
};

/** To be called before the module is evaluated. Returns a function that gives the branches run since its last call. */
export const startCoverage = (bundle: BundledModule): (() => Branch[]) => {
  // Loaded only here, since some builds of Node lack it.
  const session: Session = new (createRequire(bundle.path)('node:inspector').Session)();
  session.connect();
  session.post('Profiler.enable');
  session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  const urls = [bundle.path, pathToFileURL(bundle.path).href];
  const words = wordsOf(bundle);
  return () => {
    let scripts: Profiler.ScriptCoverage[] = [];
    // A session with its own thread answers before `post` returns.
    session.post('Profiler.takePreciseCoverage', (_error, { result }) => {
      scripts = result;
    });
    const counts = new Uint32Array(SCRIPT_PREFIX.length + bundle.script.length);
    const functions = scripts.filter(({ url }) => urls.includes(url)).flatMap((script) => script.functions);
    // Outer ranges come first.
    for (const { startOffset, endOffset, count } of functions.flatMap(({ ranges }) => ranges)) {
      counts.fill(count, startOffset, endOffset);
    }
    return words
      .map(({ offset, ...word }) => ({ ...word, count: counts[offset] ?? 0 }))
      .filter(({ count }) => count > 0);
  };
};
