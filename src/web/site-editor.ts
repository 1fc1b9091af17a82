// The script of a problem's page. Its form also works without it.
import { post } from './editor/post.js';
import { ProgramFields } from './editor/program-fields.js';
import { Sender } from './editor/sender.js';

const openEditor = (form: HTMLFormElement): ProgramFields | undefined => {
  const textarea = form.querySelector<HTMLTextAreaElement>('[name="source"]');
  const select = form.querySelector('select');
  const fileInput = form.querySelector<HTMLInputElement>('[type="file"]');
  if (textarea === null || select === null || fileInput === null) {
    return undefined;
  }
  document.body.classList.add('has-editor');
  return new ProgramFields(form, { textarea, select, fileInput });
};

const sendInPlace = (form: HTMLFormElement, sender: Sender): void => {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const on = event.submitter?.getAttribute('value');
    void (on ? sender.run(on) : sender.submit());
  });
};

/** The key runs on the user's own input while that is open. */
const addShortcuts = (form: HTMLFormElement): void => {
  const handleKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) {
      return;
    }
    // The editor has its own use for this key.
    event.preventDefault();
    event.stopPropagation();
    const selectors = event.shiftKey ? ['.primary'] : ['[open] [name="run"]', '[name="run"]'];
    const [button] = selectors.flatMap((selector) => form.querySelector<HTMLElement>(selector) ?? []);
    button?.click();
  };
  document.addEventListener('keydown', handleKey, { capture: true });
};

const askForFailingInputsInPlace = (history: HTMLElement): void => {
  history.addEventListener('submit', (event) => {
    if (event.target instanceof HTMLFormElement) {
      event.preventDefault();
      // The button is about to go.
      event.target.closest<HTMLElement>('.failing-input')?.focus();
      void post(event.target);
    }
  });
  history.addEventListener('assize:refresh', () => {
    if (document.activeElement?.matches('.failing-input')) {
      document.activeElement.scrollIntoView({ block: 'nearest' });
    }
  });
};

const copyFailingInputs = (history: HTMLElement, ownInput: HTMLDetailsElement): void => {
  const textarea = ownInput.querySelector('textarea');
  history.addEventListener('click', ({ target }) => {
    const input = target instanceof HTMLElement ? target.dataset.input : undefined;
    if (input !== undefined && textarea !== null) {
      ownInput.open = true;
      textarea.value = input;
      textarea.focus();
    }
  });
};

const form = document.querySelector<HTMLFormElement>('form#submit');
const history = document.getElementById('history');
const ownInput = document.querySelector<HTMLDetailsElement>('#own-input');
if (form !== null && history !== null) {
  sendInPlace(form, new Sender(form, openEditor(form)));
  addShortcuts(form);
  askForFailingInputsInPlace(history);
  if (ownInput !== null) {
    copyFailingInputs(history, ownInput);
  }
}
