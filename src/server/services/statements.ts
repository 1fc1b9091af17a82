import { relative } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import pLimit from 'p-limit';
import { withMainFile } from '../../formats/statement-files.js';
import type { StatementSpec } from '../../model/statement.js';
import { NO_TRANSLATION, type Translation, translationsOf } from '../../statement/languages.js';
import type { Rendering, RenderRequest } from '../../statement/render.js';
import { messageOf } from '../../support/errors.js';
import { isFile } from '../../support/files.js';
import { MIB } from '../../support/units.js';
import { runTask } from '../tasks/process/run-task.js';
import type { ServedProblem } from './problems/catalog.js';

// Readers are waiting, and at a low priority a machine that is busy judging would keep them waiting.
const LIMITS = { title: 'Rendering it', timeMs: 30_000, heapBytes: 256 * MIB, keepsPriority: true };
const MAX_WARNINGS = 50;
/** A busy machine or a full disk may be why a rendering failed. */
const RETRY_AFTER_MS = 5 * 60_000;

export interface StatementRendering extends Rendering {
  /** The text could not be rendered, so there are only the samples and the attachments. */
  hasFailed: boolean;
}

/** Typeset maths is long and repetitive, so it is kept compressed. */
type Stored = Omit<StatementRendering, 'html'> & { html: Buffer; retryAt: number };

interface Statements {
  translations: Translation[];
  byLanguage: Map<string, Promise<Stored>>;
}

/** A problem that a library's caller made may have only a `statementPath`. */
const specOf = ({ statement, statementPath }: ServedProblem): StatementSpec =>
  statement?.files.length ? statement : { attachments: [], ...statement, files: withMainFile([], statementPath) };

const secretPathsOf = ({ tests, solutions, reference, brute }: ServedProblem): string[] => [
  ...tests.flatMap(({ sample, inputPath, answerPath }) => (sample ? [] : [inputPath, answerPath])),
  ...[...solutions, reference, brute].flatMap((code) => (code !== undefined && 'path' in code ? code.path : [])),
];

const requestOf = (problem: ServedProblem, { language, text }: Translation): RenderRequest => {
  const { id, directory, title, limits, samples, function: signature, notation } = problem;
  return {
    problem: { title, limits, samples, function: signature, notation },
    statement: specOf(problem),
    translation: { language, text },
    directory,
    secretPaths: secretPathsOf(problem),
    filesUrl: `/problems/${encodeURIComponent(id)}/files/${language}`,
  };
};

const NOTHING: Rendering = { html: '', css: '', attachments: [], files: new Map(), warnings: [], isPartial: false };

const hasLostFiles = ({ files }: Stored): boolean =>
  [...files.values()].some(({ isCached, path }) => isCached && !isFile(path));

/** Renders each statement once for each version and language. A problem's renderings are dropped with the problem. */
export class StatementService {
  readonly #statements = new WeakMap<ServedProblem, Statements>();
  readonly #inTurn = pLimit(2);
  readonly #signal: AbortSignal;

  /** Once `signal` aborts, every rendering fails at once. */
  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  /** Empty if the problem has no statement. */
  translationsFor(problem: ServedProblem): readonly Translation[] {
    return this.#statementsOf(problem).translations;
  }

  /** Never rejects. */
  async renderingFor(problem: ServedProblem, translation: Translation): Promise<StatementRendering> {
    const stored = await this.#storedFor(problem, translation);
    return { ...stored, html: inflateSync(stored.html).toString() };
  }

  /** The files that a statement refers to, and its attachments, by their keys. No other file of a package is served. */
  async filesFor(problem: ServedProblem, translation: Translation): Promise<Rendering['files']> {
    return (await this.#storedFor(problem, translation)).files;
  }

  /** For organisers: what cannot be shown, in any language. It also renders the statement for its first reader. Never rejects. */
  async warningsFor(problem: ServedProblem): Promise<string[]> {
    const translations = this.translationsFor(problem);
    const texts = translations.filter(({ text }) => text !== undefined);
    const warnings = translations.length === 0 ? ['The package has no statement that the site can show.'] : [];
    for (const translation of texts.length > 0 ? texts : [translations[0] ?? NO_TRANSLATION]) {
      const stored = await this.#storedFor(problem, translation);
      warnings.push(...stored.warnings);
      // Each further language could take as long to fail.
      if (stored.hasFailed) {
        break;
      }
    }
    return [...new Set(warnings)].slice(0, MAX_WARNINGS);
  }

  #statementsOf(problem: ServedProblem): Statements {
    const known = this.#statements.get(problem) ?? {
      translations: translationsOf(specOf(problem).files),
      byLanguage: new Map(),
    };
    this.#statements.set(problem, known);
    return known;
  }

  #render(problem: ServedProblem, translation: Translation): Promise<Rendering> {
    const signal = this.#signal;
    return this.#inTurn(() => {
      signal.throwIfAborted();
      return runTask<RenderRequest, Rendering>('render-statement', requestOf(problem, translation), {
        ...LIMITS,
        signal,
      });
    });
  }

  async #renderOrExplain(problem: ServedProblem, translation: Translation): Promise<StatementRendering> {
    try {
      return { ...(await this.#render(problem, translation)), hasFailed: false };
    } catch (error) {
      const { text } = translation;
      const rest =
        text === undefined
          ? NOTHING
          : await this.#render(problem, { ...translation, text: undefined }).catch(() => NOTHING);
      const name = text === undefined ? 'The samples' : relative(problem.directory, text.path);
      const warning = `${name} cannot be shown: ${messageOf(error).replace(/\.$/, '')}. Fix it, or supply a PDF.`;
      return { ...rest, warnings: [warning, ...rest.warnings], hasFailed: true };
    }
  }

  async #renderToStore(problem: ServedProblem, translation: Translation): Promise<Stored> {
    const rendering = await this.#renderOrExplain(problem, translation);
    const retryAt = rendering.hasFailed ? Date.now() + RETRY_AFTER_MS : Number.POSITIVE_INFINITY;
    return { ...rendering, html: deflateSync(rendering.html, { level: 1 }), retryAt };
  }

  async #storedFor(problem: ServedProblem, translation: Translation): Promise<Stored> {
    const { byLanguage } = this.#statementsOf(problem);
    const { language } = translation;
    /** Starts a rendering, unless another reader has started one since `stale`. */
    const replace = (stale: Promise<Stored> | undefined): Promise<Stored> => {
      const known = byLanguage.get(language);
      const next = known === undefined || known === stale ? this.#renderToStore(problem, translation) : known;
      byLanguage.set(language, next);
      return next;
    };
    const current = replace(undefined);
    const stored = await current;
    if (hasLostFiles(stored)) {
      return replace(current);
    }
    if (Date.now() >= stored.retryAt) {
      // Nobody waits for the next try, which may take the whole time limit again.
      stored.retryAt = Number.POSITIVE_INFINITY;
      void this.#renderToStore(problem, translation).then((next) => byLanguage.set(language, Promise.resolve(next)));
    }
    return stored;
  }
}
