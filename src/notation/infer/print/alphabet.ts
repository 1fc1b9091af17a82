// `"a-z"`: the characters of a string, from how often each occurs.

const CLASSES = [
  { first: 'a', last: 'z', many: 10 },
  { first: 'A', last: 'Z', many: 10 },
  { first: '0', last: '9', many: 6 },
].map(({ first, last, many }) => ({ first: first.charCodeAt(0), last: last.charCodeAt(0), many }));

/** How often each word of a choice has to occur, on average. */
export const MIN_REPEATS = 3;

const DASH = 0x2d;
/** A character that is this rare on average suggests others that did not occur at all. */
const RARE = 6;

const codesFrom = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** The codes that occur, and the rest of a class of which many occur, or a few that are rare. */
const likelyCodes = (counts: Float64Array): number[] => {
  const codes = new Set(codesFrom(0, counts.length - 1).filter((code) => (counts[code] ?? 0) > 0));
  const hasSigns = [...codes].some((code) => /[^\w ]/.test(String.fromCharCode(code)));
  for (const { first, last, many } of CLASSES) {
    const seen = codesFrom(first, last).filter((code) => codes.has(code));
    const mean = seen.reduce((sum, code) => sum + (counts[code] ?? 0), 0) / seen.length;
    const isUnbroken = (seen.at(-1) ?? 0) - (seen[0] ?? 0) + 1 === seen.length;
    const isSettled = mean > 10 * RARE && (isUnbroken || seen.every((code) => (counts[code] ?? 0) > 10 * RARE));
    if (seen.length >= many ? !isSettled : seen.length >= 3 && mean < (isUnbroken ? RARE / 2 : RARE) && !hasSigns) {
      for (const code of codesFrom(first, last)) {
        codes.add(code);
      }
    }
  }
  return [...codes].sort((a, b) => a - b);
};

const printCodes = (codes: readonly number[]): string => {
  const runs: number[][] = [];
  for (const code of codes.filter((other) => other !== DASH)) {
    const run = runs.at(-1);
    if (run?.at(-1) === code - 1) {
      run.push(code);
    } else {
      runs.push([code]);
    }
  }
  const texts = runs.map((run) => run.map((code) => String.fromCharCode(code)));
  const ranges = texts.map((run) => (run.length > 2 ? `${run[0]}-${run.at(-1)}` : run.join('')));
  // In a grid, the first character is the free cell.
  const rank = (range: string): number =>
    [/^\./, /^[a-z]/, /^[A-Z]/, /^\d/, /^/].findIndex((start) => start.test(range));
  return ranges.sort((a, b) => rank(a) - rank(b)).join('') + (codes.includes(DASH) ? '-' : '');
};

export const likelyCharacters = (counts: Float64Array): string => printCodes(likelyCodes(counts));

/** Undefined if the text has both kinds of quote. */
export const quoted = (text: string): string | undefined => {
  const quote = ['"', "'"].find((mark) => !text.includes(mark));
  return quote === undefined ? undefined : `${quote}${text}${quote}`;
};

export const printAlphabet = (counts: Float64Array): string => {
  const codes = likelyCodes(counts);
  // A string has no escapes, so a range has to stand for one of two quotes.
  const aroundQuote = [...new Set([...codes, ...Buffer.from('!"#')])].sort((a, b) => a - b);
  return quoted(printCodes(codes) || 'a-z') ?? `"${printCodes(aroundQuote)}"`;
};
