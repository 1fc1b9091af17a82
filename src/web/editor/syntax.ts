import { cpp } from '@codemirror/lang-cpp';
import { java } from '@codemirror/lang-java';
import { javascript } from '@codemirror/lang-javascript';
import { python } from '@codemirror/lang-python';
import { HighlightStyle, indentUnit, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { csharp, kotlin } from '@codemirror/legacy-modes/mode/clike';
import { go } from '@codemirror/legacy-modes/mode/go';
import { haskell } from '@codemirror/legacy-modes/mode/haskell';
import { pascal } from '@codemirror/legacy-modes/mode/pascal';
import { ruby } from '@codemirror/legacy-modes/mode/ruby';
import { rust } from '@codemirror/legacy-modes/mode/rust';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';

const SYNTAXES = new Map<string, () => Extension>([
  ['c', cpp],
  ['cpp', cpp],
  ['csharp', () => StreamLanguage.define(csharp)],
  ['go', () => [StreamLanguage.define(go), indentUnit.of('\t')]],
  ['haskell', () => StreamLanguage.define(haskell)],
  ['java', java],
  ['javascript', javascript],
  ['kotlin', () => StreamLanguage.define(kotlin)],
  ['pascal', () => StreamLanguage.define(pascal)],
  ['python', python],
  ['ruby', () => StreamLanguage.define(ruby)],
  ['rust', () => StreamLanguage.define(rust)],
  ['typescript', () => javascript({ typescript: true })],
]);

/** The theme's classes for a source, so that it looks the same in the editor as on its submission's page. */
const STYLE = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.meta], class: 'hljs-keyword' },
  { tag: [tags.string, tags.regexp], class: 'hljs-string' },
  { tag: tags.number, class: 'hljs-number' },
  { tag: [tags.typeName, tags.className, tags.function(tags.definition(tags.variableName))], class: 'hljs-title' },
  { tag: tags.comment, class: 'hljs-comment' },
]);

/** A language that the operator has added is plain text. */
export const syntaxOf = (id: string): Extension => [
  SYNTAXES.get(id)?.() ?? [],
  indentUnit.of('    '),
  syntaxHighlighting(STYLE),
];
