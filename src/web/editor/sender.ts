import { showStatus } from './messages.js';
import { post } from './post.js';
import type { ProgramFields } from './program-fields.js';

/** The page must hold still under the second click of a double click. */
const DOUBLE_CLICK_MS = 500;

/** A little over the server's limit on a run. A lost connection may never report an error. */
const RUN_TIMEOUT_MS = 130_000;

const bringIntoView = (id: string): void => document.getElementById(id)?.scrollIntoView({ block: 'nearest' });

/** Submits and runs without leaving the page. */
export class Sender {
  readonly #form: HTMLFormElement;
  readonly #program: ProgramFields | undefined;
  #submittedAt = Number.NEGATIVE_INFINITY;
  #isRunning = false;
  #lastId: number | undefined;
  /** What was last submitted, and how many times that has changed. */
  #lastContent = '';
  #changes = 0;

  /** An output-only task has no `program`. */
  constructor(form: HTMLFormElement, program: ProgramFields | undefined) {
    this.#form = form;
    this.#program = program;
  }

  /** A request that hangs does not hold up another try, since the server takes the same source only once. */
  async submit(): Promise<void> {
    const changes = this.#changes;
    const body = this.#withRequestId(this.#body());
    if (changes === this.#changes && performance.now() - this.#submittedAt < DOUBLE_CLICK_MS) {
      return;
    }
    this.#submittedAt = performance.now();
    showStatus('Submitting…', true);
    const reply = await post<{ id: number }>(this.#form, body);
    if (reply !== undefined) {
      showStatus(reply.id === this.#lastId ? `Already submitted as #${reply.id}.` : `Submitted as #${reply.id}.`);
      this.#lastId = reply.id;
      document.getElementById('run-result')?.replaceChildren();
      setTimeout(() => bringIntoView('history-title'), DOUBLE_CLICK_MS);
    }
  }

  async run(on: string): Promise<void> {
    if (this.#isRunning) {
      return;
    }
    const result = document.getElementById('run-result');
    const body = this.#body();
    body.set('run', on);
    this.#isRunning = true;
    showStatus('Running…', true);
    result?.replaceChildren();
    const reply = await post<{ summary: string; html: string }>(this.#form, body, AbortSignal.timeout(RUN_TIMEOUT_MS));
    this.#isRunning = false;
    if (reply !== undefined) {
      showStatus(`${reply.summary}.`);
      result?.insertAdjacentHTML('afterbegin', reply.html);
      bringIntoView('run-title');
    }
  }

  #body(): FormData {
    const body = new FormData(this.#form);
    this.#program?.addTo(body);
    return body;
  }

  /** The server takes the same content with the same id only once. Going back to an earlier source must submit it anew. */
  #withRequestId(body: FormData): FormData {
    const parts = ['language', 'source', 'file'].flatMap((name) => body.getAll(name));
    const content = JSON.stringify(parts.map((part) => (part instanceof File ? [part.name, part.lastModified] : part)));
    this.#changes += Number(content !== this.#lastContent);
    this.#lastContent = content;
    body.set('request', `${body.get('request')}/${this.#changes}`);
    return body;
  }
}
