const INDENT = '  ';

// JSON.stringify leaves DEL, the C1 controls and the marks that reorder text as they are, and a terminal obeys them.
const escapeControls = (json: string): string =>
  json.replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const stringify = (value: unknown, depth: number): string =>
  escapeControls(JSON.stringify(value, undefined, INDENT).replaceAll('\n', `\n${INDENT.repeat(depth)}`));

export const jsonOnOneLine = (object: object): string => escapeControls(JSON.stringify(object));

const commaAfter = (index: number, { length }: readonly unknown[]): string => (index < length - 1 ? ',' : '');

/** An object as indented JSON. Its lists come an item at a time, since a class's submissions do not fit in one string. */
export function* jsonLines(object: object): Generator<string> {
  const fields = Object.entries(object).filter(([, value]) => value !== undefined);
  yield '{';
  for (const [index, [key, value]] of fields.entries()) {
    const start = `${INDENT}${stringify(key, 0)}: `;
    if (Array.isArray(value) && value.length > 0) {
      yield `${start}[`;
      for (const [position, item] of value.entries()) {
        yield `${INDENT.repeat(2)}${stringify(item ?? null, 2)}${commaAfter(position, value)}`;
      }
      yield `${INDENT}]${commaAfter(index, fields)}`;
    } else {
      yield `${start}${stringify(value, 1)}${commaAfter(index, fields)}`;
    }
  }
  yield '}';
}
