// What a file's path says about its part in a test.

import { basename, extname } from 'node:path';
import { BUILT_IN_LANGUAGES } from '../../languages/table.js';

export type Role = 'input' | 'answer';

export interface Word {
  text: string;
  /** In lower case, and without leading zeros. */
  plain: string;
  role: Role | undefined;
  /** The word has a role, and seldom means anything else: `out` does, but `a` may be a test's name. */
  isClear: boolean;
  inFolder: boolean;
}

export interface TestFile {
  /** Relative to the folder of tests. */
  path: string;
  /** The runs of letters and of digits in the path, apart from those that only give the file's type, like `txt`. */
  words: Word[];
}

export interface Pair {
  input: string;
  answer: string;
}

const ROLE_WORDS: readonly { role: Role; isClear: boolean; words: RegExp }[] = [
  { role: 'input', isClear: true, words: /^(in|inp|inputs?|stdin|entrada|eingabe|вход|ввод)$/ },
  {
    role: 'answer',
    isClear: true,
    words: /^(out|outp|outputs?|stdout|ans|answers?|expect|expected|salida|saida|ausgabe|выход|вывод|ответ)$/,
  },
  { role: 'input', isClear: false, words: /^(i|ins|dat|data|q|questions?)$/ },
  {
    role: 'answer',
    isClear: false,
    words: /^(a|o|outs|ok|exp|sol|solutions?|res|results?|cor|correct|ref|gold(en)?)$/,
  },
];

const FILE_TYPE = /^(txt|text|csv|tsv|json|xml|file|files)$/i;
/** Splits `testOut` and `expectedoutput`. */
const INNER_BOUNDARY = /(?<=\p{Ll})(?=\p{Lu})|(inputs?|outputs?|answers?|expected)/u;
const ATTACHED_ROLE = /^(.+)(in|out|ans)$/i;

export const plainText = (text: string): string => text.toLowerCase().replace(/(?<!\d)0+(?=\d)/g, '');

const wordOf = (text: string, inFolder: boolean): Word => {
  const plain = plainText(text);
  const { role, isClear = false } = ROLE_WORDS.find(({ words }) => words.test(plain)) ?? {};
  return { text, plain, role, isClear, inFolder };
};

const wordsOf = (name: string, inFolder: boolean): Word[] =>
  (name.match(/\p{L}+|\d+/gu) ?? [])
    .flatMap((run) => run.split(INNER_BOUNDARY))
    .filter((text) => text !== undefined && text !== '' && !FILE_TYPE.test(text))
    .flatMap((text) => {
      const word = wordOf(text, inFolder);
      // The end of `sumin` may be a role, but so may that of `main`.
      const parts = word.role === undefined ? ATTACHED_ROLE.exec(text)?.slice(1) : undefined;
      return parts?.map((part) => ({ ...wordOf(part, inFolder), isClear: false })) ?? word;
    });

export const parseTestFile = (path: string): TestFile => {
  const names = path.normalize('NFC').split('/');
  return { path, words: names.flatMap((name, at) => wordsOf(name, at < names.length - 1)) };
};

const SOURCE_ENDINGS = new Set([
  ...BUILT_IN_LANGUAGES.flatMap(({ extensions }) => extensions),
  ...['.h', '.hpp', '.ts', '.sh', '.bat', '.class', '.pyc', '.jar', '.exe'],
]);
const NOT_TEST_DATA =
  /~$|\.(md|tex|html?|pdf|docx?|png|jpe?g|gif|svg|ya?ml|toml|ini|cfg|conf|desc|hint|log|err|bak|orig|tmp|db)$/i;
const ARCHIVE = /\.(zip|rar|7z|tar|tgz|gz|bz2|xz)$/i;
const NOTE = /^(read_?me|licen[cs]e|notes?|todo|statement|description|makefile|cmakelists|requirements)(\.txt)?$/i;

export const hasClearRole = ({ words }: TestFile): boolean => words.some(({ isClear }) => isClear);

export const hasNumber = ({ path }: TestFile): boolean => /\d/.test(path);

export const isSource = (path: string): boolean => SOURCE_ENDINGS.has(extname(path).toLowerCase());

const isSourceOrNote = ({ path }: TestFile): boolean => isSource(path) || NOTE.test(basename(path));

/** Whether the file could be an input or an answer. JSON and XML without a role are settings. */
export const mayBeTestData = (file: TestFile): boolean =>
  !isSourceOrNote(file) &&
  !NOT_TEST_DATA.test(file.path) &&
  !ARCHIVE.test(file.path) &&
  (!/\.(json|xml)$/i.test(file.path) || hasClearRole(file));

/** Whether a user would expect the file to be part of a test. `endings` are those of the files that are. */
export const looksLikeTest = (file: TestFile, endings: ReadonlySet<string>): boolean => {
  if (mayBeTestData(file)) {
    const ending = extname(file.path).toLowerCase();
    return hasClearRole(file) || hasNumber(file) || endings.has(ending) || /(^|\/)(test|case|sample)/i.test(file.path);
  }
  return ARCHIVE.test(file.path) || (!isSourceOrNote(file) && hasClearRole(file) && hasNumber(file));
};
