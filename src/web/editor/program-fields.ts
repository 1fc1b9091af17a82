// Puts an editor in the place of the form's textarea, and keeps it in step with the language and the file field.
import { CodeView } from './code-view.js';
import { type Draft, Drafts } from './drafts.js';
import { showError, showStatus } from './messages.js';

const MAX_SOURCE_BYTES = 1 << 20;

const ENCODINGS_BY_MARK = new Map([
  ['255,254', 'utf-16le'],
  ['254,255', 'utf-16be'],
]);

/** Only for showing a file. The server works out the encoding of one that is sent as it is. */
const decode = (bytes: Uint8Array): string => {
  const encoding = ENCODINGS_BY_MARK.get(bytes.subarray(0, 2).join());
  return new TextDecoder(encoding).decode(bytes);
};

const extensionsOf = ({ dataset }: HTMLOptionElement): string[] => dataset.extensions?.split(' ') ?? [];

export interface ProgramElements {
  textarea: HTMLTextAreaElement;
  select: HTMLSelectElement;
  fileInput: HTMLInputElement;
}

export class ProgramFields {
  readonly #select: HTMLSelectElement;
  readonly #drafts: Drafts;
  readonly #view: CodeView;
  /** The file that was opened, until its text is edited. */
  #file: File | undefined;
  /** Off while the editor is being filled, so that a look at an earlier submission leaves the draft alone. */
  #savesChanges = false;
  /** The draft as this page last read or wrote it. */
  #saved: Draft | undefined;

  constructor({ dataset }: HTMLFormElement, { textarea, select, fileInput }: ProgramElements) {
    const givenLanguage = select.value;
    this.#select = select;
    this.#drafts = new Drafts(dataset.account ?? '', dataset.problem ?? '');
    const draft = this.#drafts.load();
    this.#saved = draft;
    select.querySelector('[value=""]')?.remove();
    this.#view = new CodeView(draft?.source ?? '', () => this.#handleEdit());
    this.#choose([draft?.language, this.#drafts.lastLanguage, givenLanguage, 'cpp']);
    // The text is an earlier submission, or was typed before this script had loaded.
    if (textarea.value !== '') {
      this.#replace(textarea.value, [givenLanguage], 'Opened.');
      const url = new URL(location.href);
      url.searchParams.delete('from');
      history.replaceState(null, '', url);
    }
    this.#savesChanges = true;
    textarea.closest('label')?.replaceWith(this.#view.element);

    // A page that Back restores has missed the storage events.
    for (const type of ['storage', 'pageshow']) {
      window.addEventListener(type, () => this.#followDraft());
    }
    select.addEventListener('change', () => {
      this.#choose([select.value]);
      this.#save();
    });
    fileInput.addEventListener('change', async () => {
      const [file] = fileInput.files ?? [];
      // The same file can then be opened again, once it has changed on the disk.
      fileInput.value = '';
      if (file !== undefined) {
        await this.#open(file);
      }
    });
  }

  /** Sets the fields that the editor stands for. */
  addTo(body: FormData): void {
    body.delete('lastLanguage');
    if (this.#file === undefined) {
      body.delete('file');
      body.set('source', this.#view.text);
    } else {
      body.set('file', this.#file);
    }
  }

  get #options(): HTMLOptionElement[] {
    return [...this.#select.options];
  }

  get #hasOwnText(): boolean {
    const { text } = this.#view;
    return text.trim() !== '' && !this.#options.some(({ dataset }) => dataset.starter === text);
  }

  /** Takes the first of `ids` that the problem takes. */
  #choose(ids: readonly (string | undefined)[]): void {
    const wanted = ids.flatMap((id) => this.#options.find(({ value }) => value === id) ?? []);
    const [option] = [...wanted, ...this.#select.selectedOptions];
    if (option === undefined) {
      return;
    }
    const { syntax = '', starter = '' } = option.dataset;
    option.selected = true;
    this.#view.setSyntax(syntax);
    if (!this.#hasOwnText) {
      this.#view.replaceText(starter);
    }
  }

  #replace(text: string, languages: readonly string[], status: string): void {
    const losesText = this.#hasOwnText;
    const before = this.#view.text;
    this.#view.replaceText(text);
    this.#choose(languages);
    showStatus(losesText && before !== this.#view.text ? `${status} Undo brings back your draft.` : status);
  }

  async #open(file: File): Promise<void> {
    if (file.size > MAX_SOURCE_BYTES) {
      showError(`A source may be at most 1 MiB, and ${file.name} is larger.`);
      return;
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    const extension = /\.[^.]*$/.exec(file.name.toLowerCase())?.[0] ?? '';
    const fitting = [...this.#select.selectedOptions, ...this.#options]
      .filter((option) => extensionsOf(option).includes(extension))
      .map(({ value }) => value);
    this.#replace(decode(bytes), fitting, `Opened ${file.name}.`);
    this.#save();
    // A copy, since a browser cannot send a file that has changed on the disk.
    this.#file = new File([bytes], file.name);
  }

  /** Otherwise one key press in a forgotten tab would replace the draft with an old one. */
  #followDraft(): void {
    const [before, draft] = [this.#saved, this.#drafts.load()];
    if (draft === undefined || (draft.source === before?.source && draft.language === before.language)) {
      return;
    }
    this.#saved = draft;
    // An earlier submission that was opened here stays.
    if (this.#view.text === before?.source || !this.#hasOwnText) {
      this.#savesChanges = false;
      this.#view.replaceText(draft.source);
      this.#choose([draft.language]);
      this.#savesChanges = true;
      showStatus('Edited in another tab.');
    }
  }

  #handleEdit(): void {
    this.#file = undefined;
    if (this.#savesChanges) {
      this.#save();
    }
  }

  #save(): void {
    const draft = { language: this.#select.value, source: this.#view.text };
    if (this.#drafts.save(draft)) {
      this.#saved = draft;
    } else {
      showStatus('This browser does not keep your draft.');
    }
  }
}
