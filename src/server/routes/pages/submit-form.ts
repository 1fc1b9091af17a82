// The form of a problem's page, as an upload.
import { buffer } from 'node:stream/consumers';
import * as z from 'zod/mini';
import { languageOfFile } from '../../../languages/detect.js';
import type { Language } from '../../../languages/language.js';
import { hasExtensionOf } from '../../../languages/source.js';
import { hashOf } from '../../../support/hash.js';
import type { ProblemSummary } from '../../services/problems/catalog.js';
import type { Upload } from '../../services/submissions.js';
import { fieldsOf, textField } from '../fields.js';
import { uploadedFile } from '../form-parsers.js';
import { HttpError } from '../http-error.js';
import { zipOf } from '../zip.js';

export const submitForm = fieldsOf({
  language: z.optional(textField),
  /** The language that the page had chosen for the user. */
  lastLanguage: z.optional(textField),
  source: z.optional(textField),
  // A browser sends this field with an empty name when no file is chosen.
  file: z.catch(z.optional(z.union([uploadedFile, z.array(uploadedFile)])), undefined),
  /** Tells one copy of the page from another. */
  request: z.optional(textField),
  /** Set to run the program, and not submit it. */
  run: z.optional(z.enum(['samples', 'input'], 'must be samples or input')),
  input: z.optional(textField),
});

export type SubmitForm = z.infer<typeof submitForm>;

type Content = Pick<Upload, 'filename' | 'source' | 'language'>;

const filesOf = ({ file = [] }: SubmitForm): z.infer<typeof uploadedFile>[] => [file].flat();

/** Several answer files are stored as one zip. */
const outputsOf = async (form: SubmitForm): Promise<Content> => {
  const files = filesOf(form);
  const [first] = files;
  if (first === undefined) {
    throw new HttpError(400, 'Choose the answer files, or a zip of them.');
  }
  if (files.length === 1) {
    return { filename: first.filename, source: first.bytes };
  }
  if (files.some(({ filename }) => /\.zip$/i.test(filename))) {
    throw new HttpError(400, 'There is a zip among the files. Send either one zip, or the answer files themselves.');
  }
  const named = files.map(({ filename, bytes }) => ({
    name: filename.replace(/[/\\:]|^\.+$/g, '_').slice(-200),
    content: bytes,
  }));
  return { filename: 'answers.zip', source: await buffer(zipOf(named)) };
};

const programOf = (form: SubmitForm, languages: readonly Language[]): Content => {
  const { file, source: pasted = '' } = form;
  if (Array.isArray(file)) {
    throw new HttpError(400, 'This problem takes one source file. Send only one.');
  }
  const language = form.language || undefined;
  const chosen = languages.find(({ id }) => id === language);
  const hasPasted = pasted.trim() !== '';
  if (file === undefined) {
    if (hasPasted && chosen === undefined) {
      throw new HttpError(400, 'Choose the language of the pasted program.');
    }
    return { language, filename: `main${chosen?.extensions[0] ?? ''}`, source: pasted };
  }
  if (hasPasted) {
    throw new HttpError(400, 'There is both a file and pasted text. Send only one.');
  }
  // A file's name says more than a language that was only remembered.
  const isOverruled =
    chosen !== undefined &&
    language === form.lastLanguage &&
    !hasExtensionOf(chosen, file.filename) &&
    languageOfFile(languages, file.filename) !== undefined;
  return { language: isOverruled ? undefined : language, filename: file.filename, source: file.bytes };
};

/** The content is a part of it, since Back brings up the same copy of the page for another try. */
const requestKeyOf = (form: SubmitForm, problem: string): string | undefined =>
  form.request === undefined
    ? undefined
    : hashOf(
        form.request,
        problem,
        form.language ?? '',
        form.source ?? '',
        ...filesOf(form).flatMap(({ filename, bytes }) => [filename, bytes]),
      );

export const uploadOf = async (
  form: SubmitForm,
  { id, task }: ProblemSummary,
  languages: readonly Language[],
): Promise<Upload> => {
  const content = task === 'output-only' ? await outputsOf(form) : programOf(form, languages);
  return { ...content, problem: id, requestKey: requestKeyOf(form, id) };
};
