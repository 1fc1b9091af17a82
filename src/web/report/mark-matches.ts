import type { LineRange, Match } from '../../model/similarity.js';
import { find } from './dom.js';

export const SIDES = ['a', 'b'] as const;
export type Side = (typeof SIDES)[number];

/** As many as similar.css has. */
const COLOURS = 4;

const linesIn = (pane: HTMLElement, { source, firstLine, lastLine }: LineRange): HTMLElement[] => {
  const lines = pane.querySelectorAll('.source')[source]?.children ?? [];
  return [...lines].slice(firstLine - 1, lastLine).filter((line) => line instanceof HTMLElement);
};

/**
 * Marks the matches in two sources that stand side by side in `root`, and adds a button for each to its `.matches`.
 * Choosing a match, by its button or by one of its lines, brings it into view in both.
 */
export const markMatches = (root: HTMLElement, matches: readonly Match[]): void => {
  const paneOf = (side: Side): HTMLElement => find(`[data-side=${side}]`, HTMLElement, root);

  /** `chosenIn` is the side that was clicked, which stays still. */
  const showMatch = (match: Match, chosenIn?: Side): void => {
    for (const element of root.querySelectorAll('.chosen')) {
      element.classList.remove('chosen');
    }
    const linesOn = (side: Side): HTMLElement[] => linesIn(paneOf(side), match[side]);
    const topOn = (side: Side): number => linesOn(side)[0]?.offsetTop ?? 0;
    const fromTop = chosenIn === undefined ? 40 : topOn(chosenIn) - paneOf(chosenIn).scrollTop;
    for (const side of SIDES) {
      for (const line of linesOn(side)) {
        line.classList.add('chosen');
      }
      paneOf(side).scrollTop = topOn(side) - fromTop;
    }
  };

  for (const [index, match] of matches.entries()) {
    const number = String(index + 1);
    const className = `match match-${index % COLOURS}`;
    const button = { type: 'button', className, textContent: number, onclick: () => showMatch(match) };
    find('.matches', HTMLElement, root).append(Object.assign(document.createElement('button'), button));
    for (const side of SIDES) {
      for (const [at, line] of linesIn(paneOf(side), match[side]).entries()) {
        line.className = className;
        line.onclick = () => showMatch(match, side);
        if (at === 0) {
          line.dataset.match = `${line.dataset.match ?? ''} ${number}`.trim();
        }
      }
    }
  }
};
