import { indentWithTab, isolateHistory } from '@codemirror/commands';
import { Compartment } from '@codemirror/state';
import { type Command, EditorView, keymap } from '@codemirror/view';
import { basicSetup } from 'codemirror';
import { syntaxOf } from './syntax.js';

/** CodeMirror takes a duration, and ends it early at the next key that is not Tab. */
const UNTIL_NEXT_KEY_MS = 86_400_000;

const letTabLeave: Command = (view) => {
  view.setTabFocusMode(UNTIL_NEXT_KEY_MS);
  return true;
};

/** Tab indents, but it moves on if the user has only just tabbed in, or has pressed Escape. */
const TAB_KEY = [
  keymap.of([indentWithTab, { key: 'Escape', run: letTabLeave }]),
  EditorView.domEventObservers({
    // Coming back from another window has no related target.
    focus: ({ relatedTarget }, view) => relatedTarget !== null && letTabLeave(view),
    click: (_event, view) => view.setTabFocusMode(false),
  }),
];

/** A text editor for one source. */
export class CodeView {
  readonly #view: EditorView;
  readonly #syntax = new Compartment();

  constructor(text: string, onChange: () => void) {
    this.#view = new EditorView({
      doc: text,
      extensions: [
        basicSetup,
        TAB_KEY,
        this.#syntax.of([]),
        EditorView.cspNonce.of(document.querySelector<HTMLElement>('link[rel="stylesheet"]')?.nonce ?? ''),
        EditorView.contentAttributes.of({ 'aria-label': 'Source', 'aria-describedby': 'editor-keys', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      ],
    });
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** One Undo brings back what was there. */
  replaceText(text: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({ changes, selection: { anchor: 0 }, annotations: isolateHistory.of('full') });
  }

  setSyntax(id: string): void {
    this.#view.dispatch({ effects: this.#syntax.reconfigure(syntaxOf(id)) });
  }
}
