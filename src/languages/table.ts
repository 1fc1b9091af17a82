import { c } from './definitions/c.js';
import { cpp } from './definitions/cpp.js';
import { go } from './definitions/go.js';
import { java } from './definitions/java.js';
import { javascript } from './definitions/javascript.js';
import { pascal } from './definitions/pascal.js';
import { pypy } from './definitions/pypy.js';
import { python } from './definitions/python.js';
import { rust } from './definitions/rust.js';
import { typescript } from './definitions/typescript.js';
import type { Language } from './language.js';

/** Where two languages share an extension, the earlier one gets the file. */
export const BUILT_IN_LANGUAGES: readonly Language[] = [
  c,
  cpp,
  python,
  pypy,
  java,
  javascript,
  typescript,
  rust,
  go,
  pascal,
];
