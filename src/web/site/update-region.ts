// Makes a live region match a new copy, and leaves alone what its reader is doing there.
import morphdom from 'morphdom';

declare global {
  interface DocumentEventMap {
    /** Bubbles from a live region whose content has changed. */
    'assize:refresh': Event;
  }
}

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const FIELDS = 'input:not([type="hidden"]), textarea, select';

const isField = (element: Element): element is Field => element.matches(FIELDS);

/** A form is known by what it is about, so that typed text never moves to the form of a neighbouring item. */
const keyOf = (node: Node): string | undefined => {
  if (!(node instanceof Element)) {
    return undefined;
  }
  const id = node.getAttribute('id');
  if (id !== null || !node.matches('form') || node.querySelector(FIELDS) === null) {
    return id ?? undefined;
  }
  const hidden = node.querySelectorAll<HTMLInputElement>('[type="hidden"]:not([name="token"])');
  return [node.getAttribute('action'), ...[...hidden].map(({ value }) => value)].join(' ');
};

const hasTypedText = (form: HTMLFormElement): boolean =>
  [...form.querySelectorAll<HTMLInputElement>('input, textarea')].some(({ value, defaultValue, type }) =>
    ['checkbox', 'radio'].includes(type) ? false : value !== defaultValue,
  );

const wouldLoseText = (region: Element, fresh: Element): boolean => {
  const keys = new Set([...fresh.querySelectorAll('form')].map(keyOf));
  return [...region.querySelectorAll('form')].some((form) => hasTypedText(form) && !keys.has(keyOf(form)));
};

const isSameField = (a: Field, b: Field): boolean =>
  a.name === b.name &&
  a.type === b.type &&
  (!['checkbox', 'radio'].includes(a.type) || a.value === b.value) &&
  (!(a instanceof HTMLSelectElement) || a.textContent === b.textContent);

const shouldUpdate = (shown: Element, fresh: Element): boolean => {
  if (shown instanceof HTMLDetailsElement) {
    fresh.toggleAttribute('open', shown.open);
  }
  if (isField(shown) && isField(fresh) && isSameField(shown, fresh)) {
    shown.disabled = fresh.disabled;
    return false;
  }
  return !shown.isEqualNode(fresh);
};

/** While it has typed text in a form that `fresh` lacks, the region stays as it is. */
export const updateRegion = (region: HTMLElement, fresh: HTMLElement): void => {
  if (region.isEqualNode(fresh) || wouldLoseText(region, fresh)) {
    return;
  }
  const focused = document.activeElement;
  morphdom(region, fresh, { getNodeKey: keyOf, onBeforeElUpdated: shouldUpdate });
  // An element that was moved has lost the focus, and may now be inside a closed <details>.
  if (focused instanceof HTMLElement && focused.isConnected && focused !== document.activeElement) {
    focused.closest('details')?.toggleAttribute('open', true);
    focused.focus({ preventScroll: true });
  }
  region.dispatchEvent(new Event('assize:refresh', { bubbles: true }));
};
