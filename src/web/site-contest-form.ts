// The form of a contest: its problems are picked from a search and ordered with buttons, in place of typing their ids.
import { create } from './site/create-element.js';

const MAX_MATCHES = 30;

class ProblemPicker {
  readonly #field: HTMLTextAreaElement;
  /** By id. */
  readonly #titles: ReadonlyMap<string, string>;
  #chosen: string[];
  readonly #list = create('ol', { className: 'chosen-problems' });
  readonly #search = create('input', { type: 'search', autocomplete: 'off' });
  readonly #matches = create('div', { className: 'row problem-matches' });
  readonly #status = create('p', { className: 'unseen', role: 'status' });

  constructor(field: HTMLTextAreaElement, titles: ReadonlyMap<string, string>) {
    this.#field = field;
    this.#titles = titles;
    this.#chosen = field.value.split('\n').flatMap((line) => line.trim() || []);
    const help = create(
      'small',
      {},
      'Search by title or id. Enter adds the first match, or ids with spaces between them.',
    );
    const label = create('label', { className: 'field' }, create('span', {}, 'Add a problem'), this.#search, help);
    field.closest('label')?.toggleAttribute('hidden');
    field.closest('label')?.after(this.#list, label, this.#matches, this.#status);
    this.#search.addEventListener('input', () => this.#showMatches());
    this.#search.addEventListener('keydown', (event) => {
      if (event.key === 'Enter') {
        event.preventDefault();
        this.#addTyped();
      }
    });
    this.#choose(this.#chosen, '');
  }

  #find(): string[] {
    const words = this.#search.value.toLowerCase().split(/\s+/);
    const matches = (id: string, title: string): boolean =>
      words.every((word) => `${id} ${title}`.toLowerCase().includes(word));
    return [...this.#titles]
      .filter(([id, title]) => !this.#chosen.includes(id) && matches(id, title))
      .map(([id]) => id);
  }

  /** An id that matches nothing is added too, since a problem that is not ready is not listed. The server checks it. */
  #addTyped(): void {
    const typed = this.#search.value.split(/[\s,;]+/).filter((word) => word !== '');
    const [first] = this.#find();
    const ids = first === undefined || typed.every((id) => this.#titles.has(id)) ? typed : [first];
    this.#search.value = '';
    this.#choose([...this.#chosen, ...ids], `Added ${ids.join(', ') || 'nothing'}.`);
  }

  #nameOf(id: string): (Node | string)[] {
    const title = this.#titles.get(id);
    if (title === id) {
      return [id];
    }
    return [
      title ?? id,
      ' ',
      create('small', { className: 'muted' }, title === undefined ? 'not ready, or unknown' : id),
    ];
  }

  #showMatches(): void {
    const ids = this.#find();
    const buttons = ids.slice(0, MAX_MATCHES).map((id) => {
      const onclick = (): void => {
        this.#choose([...this.#chosen, id], `Added ${id}.`);
        this.#search.focus({ preventScroll: true });
      };
      return create('button', { type: 'button', onclick }, '+ ', ...this.#nameOf(id));
    });
    const more = ids.length > MAX_MATCHES ? `and ${ids.length - MAX_MATCHES} more` : '';
    this.#matches.replaceChildren(...buttons, create('span', { className: 'muted' }, more));
  }

  #itemOf(id: string, index: number): HTMLElement {
    const others = this.#chosen.filter((other) => other !== id);
    const moveButton = (symbol: string, direction: 'up' | 'down', to: number): HTMLElement => {
      const onclick = (): void => {
        if (to >= 0 && to <= others.length) {
          this.#choose([...others.slice(0, to), id, ...others.slice(to)], `${id} is now number ${to + 1}.`);
          this.#list.children[to]?.querySelector<HTMLElement>(`.${direction}`)?.focus();
        }
      };
      return create(
        'button',
        { type: 'button', className: direction, ariaLabel: `Move ${id} ${direction}`, onclick },
        symbol,
      );
    };
    const remove = (): void => {
      this.#choose(others, `Removed ${id}.`);
      this.#search.focus({ preventScroll: true });
    };
    return create(
      'li',
      {},
      create('span', { className: 'label' }),
      create('span', { className: 'name' }, ...this.#nameOf(id)),
      moveButton('↑', 'up', index - 1),
      moveButton('↓', 'down', index + 1),
      create('button', { type: 'button', ariaLabel: `Remove ${id}`, onclick: remove }, '✕'),
    );
  }

  #choose(ids: readonly string[], news: string): void {
    this.#chosen = [...new Set(ids)];
    this.#field.value = this.#chosen.join('\n');
    this.#list.replaceChildren(...this.#chosen.map((id, index) => this.#itemOf(id, index)));
    this.#showMatches();
    this.#status.textContent = news;
  }
}

/** A form that nobody has filled in starts in the reader's zone, since the server's is often UTC. */
const useReadersZone = (): void => {
  const select = document.querySelector<HTMLSelectElement>('select[name="zone"]');
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (select === null || document.querySelector<HTMLInputElement>('[name="title"]')?.value !== '') {
    return;
  }
  if (![...select.options].some(({ value }) => value === zone)) {
    select.add(new Option(zone));
  }
  select.value = zone;
};

const field = document.querySelector<HTMLTextAreaElement>('textarea[name="problems"]');
const options = document.querySelectorAll<HTMLOptionElement>('#known-problems option');
if (field !== null) {
  new ProblemPicker(field, new Map([...options].map(({ value, text }) => [value, text])));
}
useReadersZone();
