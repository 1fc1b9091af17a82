// The files that a source opens.
import { isAlwaysRun, matchesIn, oncePerSource, statementBefore } from './search-source.js';
import type { BySyntax, SourceCode } from './source-code.js';

export interface OpenedFile {
  /** Undefined unless it is one literal. */
  name: string | undefined;
  isWritten: boolean;
  /** It takes the place of a standard stream. */
  isRedirect: boolean;
  isAlwaysOpened: boolean;
}

const C_OPEN = /\b(?:(?:fre|f)open\s*\(|(?:fre|f)open_s\s*\(&\w+,|[io]?fstream\s+\w+\s*[({]|\w+\.open\s*\()/g;
const JVM_OPEN =
  /\b(?:File(?:Reader|Writer|InputStream|OutputStream)?|Paths\.get|Path\.of)\s*\((?!new |File)|\bPrint(?:Writer|Stream)\((?=")/g;

/** Each ends where the file's name begins. */
const OPEN_CALLS: BySyntax<RegExp> = {
  c: C_OPEN,
  cpp: C_OPEN,
  cs: /\b(?:Stream(?:Reader|Writer)|File\.(?:Read|Write|Open|Create)\w{0,10})\s*\((?=\s*@?")/g,
  go: /\b(?:os|ioutil)\.(?:Open|Create|ReadFile|WriteFile|OpenFile)\(/g,
  hs: /\b(?:readFile|writeFile|openFile) /g,
  java: JVM_OPEN,
  js: /\b(?:(?:read|write|append)File(?:Sync)?|create(?:Read|Write)Stream)\s*\((?=\s*['"`])/g,
  kt: JVM_OPEN,
  pas: /\bassign(?:file)?\s*\(\s*\w+\s*,/gi,
  py: /(?<![\w.])open\s*\((?!\s*(?:\d|sys\.|std))|\bPath\((?=['"])/g,
  rb: /(?:\b(?:File|IO)\.(?:open|new|read|readlines|foreach|write)|\breopen)[( ]/g,
  rs: /\b(?:File::(?:open|create)|fs::(?:read_to_string|read|write))\(/g,
};

const NAME = /^\s*[r@]?(["'`])([^"'`]*)\1\s*(?:[,)}]|$|\w)/;
const STANDARD_STREAM = /^(?:\/dev\/|\/proc\/self\/|$)/;
const WRITING =
  /ofstream|ios(?:_base)?::out|[wW]rite|[cC]reate|append|Output|Print|,\s{0,8}(?:mode=)?["'][wa][bt+]{0,2}["']/;
const REDIRECT =
  /\bfreopen|\breopen|\b(?:sys\.std(?:in|out)|os\.Std(?:in|out)) ?[=,]|\b[sS]et(?:In|Out)\b|stream c(?:in|out)\b/;
const PASCAL_REDIRECT = /\(\s{0,8}(?:in|out)put\b/i;

/** Whether a statement elsewhere makes a variable write: Pascal's `rewrite(f)`, or C++'s `ofstream f`. */
const isWrittenVariable = (call: string, { syntax, code }: SourceCode): boolean => {
  const variable = (syntax === 'pas' ? /\(\s*(\w+)/ : /^(\w+)\.open/).exec(call)?.[1];
  return variable !== undefined && new RegExp(`\\b(?:rewrite ?\\( ?|ofstream )${variable}\\b`, 'i').test(code);
};

export const openedFiles: (source: SourceCode) => OpenedFile[] = oncePerSource((source) =>
  matchesIn(source, OPEN_CALLS[source.syntax]).flatMap(({ index, 0: call }) => {
    const end = index + call.length;
    const [after = ''] = source.text.slice(end, end + 200).split(/[;\n]/);
    const name = NAME.exec(after)?.[2];
    const opening = statementBefore(source.text, index) + call;
    // The name is left out, or a file called "Output.txt" would count as written.
    const statement = opening + after.replace(name ?? '', '');
    const file = {
      name,
      isWritten: WRITING.test(statement) || isWrittenVariable(call, source),
      isRedirect: (source.syntax === 'pas' ? PASCAL_REDIRECT : REDIRECT).test(opening),
      isAlwaysOpened: isAlwaysRun(source, index),
    };
    return name !== undefined && STANDARD_STREAM.test(name) ? [] : [file];
  }),
);
