const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

let codesByName: Map<string | undefined, string> | undefined;

/** The ISO 639 code of a human language, by its English name: `ru` for `russian`. */
export const codeOfLanguage = (name: string): string | undefined => {
  if (codesByName === undefined) {
    const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
    const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
    codesByName = new Map(codes.map((code) => [names.of(code)?.toLowerCase(), code]));
  }
  return codesByName.get(name.toLowerCase());
};
