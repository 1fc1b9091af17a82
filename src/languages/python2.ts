export const asksForPython2 = (text: string): boolean => /^#!.*(python|pypy)2/.test(text);

const STRINGS_AND_COMMENTS = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*/g;
const PRINT_STATEMENT = /(^|[:;])[ \t]*print[ \t]+(?!if\b|and\b|or\b)[\w"[>-]|(^|[:;])[ \t]*print"/m;

/** Whether a source is Python 2: its `#!` line says so, or it has none and uses what only Python 2 can run. */
export const isPython2 = (text: string): boolean => {
  if (/^#!.*(python|pypy)[23]/.test(text)) {
    return asksForPython2(text);
  }
  const code = text.replace(STRINGS_AND_COMMENTS, (found) => (found.startsWith('#') ? '' : '""'));
  const callsBuiltIn = (name: string): boolean =>
    RegExp(`(?<![\\w.])${name}\\(`).test(code) && !RegExp(`\\b${name}\\s*=|(def|as) ${name}\\b`).test(code);
  return PRINT_STATEMENT.test(code) || ['raw_input', 'xrange'].some(callsBuiltIn);
};
