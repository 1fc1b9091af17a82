/// <reference lib="dom" />
import type { Entry, Overview } from './data.js';

type Child = Node | string | false;
type Make = (tag: string, attributes?: Record<string, string | number>, ...children: Child[]) => Element;

export interface Kit extends Overview {
  /** Makes an element. A string among its children is always text. */
  html: Make;
  svg: Make;
  find: <Found extends HTMLElement>(selector: string, root?: ParentNode) => Found;
  read: <Value>(id: string) => Value;
  link: (entry: Entry) => Element;
  /** Heads that begin with "#" are those of columns of numbers. */
  table: (heads: (Element | string)[], rows: Element[]) => Element;
  /** Draws `size` items at a time. */
  paged: <Item>(items: Item[], size: number, draw: (page: Item[]) => Element) => Element;
}

export const createKit = (): Kit => {
  const maker =
    (create: (tag: string) => Element): Make =>
    (tag, attributes = {}, ...children) => {
      const element = create(tag);
      for (const [name, value] of Object.entries(attributes)) {
        element.setAttribute(name, String(value));
      }
      element.append(...children.filter((child) => child !== false));
      return element;
    };
  const html = maker((tag) => document.createElement(tag));
  const svg = maker((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));
  const find: Kit['find'] = (selector, root = document) => root.querySelector(selector)!;
  const read: Kit['read'] = (id) => JSON.parse(document.getElementById(id)!.textContent!);

  const link: Kit['link'] = ({ id, name, file, attempt }) =>
    html('a', { href: `#submission-${id}`, title: file }, attempt === 0 ? name : `${name} (${attempt})`);

  const headCell = (head: Element | string): Element =>
    typeof head === 'string' && head.startsWith('#')
      ? html('th', { class: 'number' }, head.slice(1))
      : html('th', {}, head);

  const table: Kit['table'] = (heads, rows) =>
    html(
      'div',
      { class: 'scroll' },
      html('table', {}, html('thead', {}, html('tr', {}, ...heads.map(headCell))), html('tbody', {}, ...rows)),
    );

  const paged: Kit['paged'] = (items, size, draw) => {
    if (items.length <= size) {
      return draw(items);
    }
    const [body, place] = [html('div'), html('span', { class: 'muted', role: 'status' })];
    const [back, next] = [html('button', {}, 'Previous'), html('button', {}, 'Next')];
    let first = 0;
    const turn = (step: number): void => {
      if (first + step >= 0 && first + step < items.length) {
        first += step;
        body.replaceChildren(draw(items.slice(first, first + size)));
        place.textContent = `${first + 1}–${Math.min(first + size, items.length)} of ${items.length}`;
        // A button that is truly disabled would drop the keyboard's focus.
        back.ariaDisabled = String(first === 0);
        next.ariaDisabled = String(first + size >= items.length);
      }
    };
    back.addEventListener('click', () => turn(-size));
    next.addEventListener('click', () => turn(size));
    turn(0);
    return html('div', {}, body, html('p', { class: 'pager' }, place, back, next));
  };

  return { ...read<Overview>('overview'), html, svg, find, read, link, table, paged };
};
