/** The words of a generator's command line. Quotes keep spaces; nothing else is special, as no shell reads it. */
export const splitArguments = (line: string): string[] =>
  [...line.matchAll(/"([^"]*)"(?!\S)|\S+/g)].map(([word, inside]) => inside ?? word);
