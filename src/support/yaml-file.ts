import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type { core, ZodMiniType } from 'zod/mini';
import { toJSONSchema } from 'zod/mini';
import { decodeText } from './decode.js';
import { AssizeError, type Fault, messageOf } from './errors.js';
import { readBounded } from './files.js';
import { suggest } from './suggest.js';
import { printableLine, shorten } from './text.js';
import { MIB } from './units.js';

export type KeyPath = readonly PropertyKey[];

export interface YamlFile<Data> {
  data: Data;
  /** An error that names the file, the line and the key. */
  errorAt(keys: KeyPath, reason: string): AssizeError;
}

interface SchemaNode {
  properties?: Record<string, SchemaNode>;
  additionalProperties?: SchemaNode;
  items?: SchemaNode;
  anyOf?: SchemaNode[];
}

const keysAllowedAt = (schema: ZodMiniType, keys: KeyPath): string[] => {
  const open = (node: SchemaNode | undefined): SchemaNode | undefined =>
    node?.anyOf?.find((choice) => choice.properties) ?? node;
  let node = open(toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) as SchemaNode);
  for (const key of keys) {
    node = open(node?.properties?.[String(key)] ?? node?.items ?? node?.additionalProperties);
  }
  return Object.keys(node?.properties ?? {});
};

const KINDS: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of keys and values',
  record: 'a set of keys and values',
};

const explain = (issue: core.$ZodIssue, schema: ZodMiniType): [KeyPath, string] => {
  if (issue.code === 'unrecognized_keys') {
    const key = issue.keys[0] ?? '';
    return [[...issue.path, key], `is not a known key. ${suggest(key, keysAllowedAt(schema, issue.path))}`];
  }
  if (issue.input === undefined) {
    return [issue.path, 'is missing. Add it.'];
  }
  if (issue.input === null) {
    return [issue.path, 'has no value. Give it one, or remove it.'];
  }
  const got = shorten(JSON.stringify(issue.input), 60);
  if (issue.code === 'invalid_value') {
    return [issue.path, `cannot be ${got}. ${suggest(String(issue.input), issue.values.map(String))}`];
  }
  const isPlain = issue.code === 'invalid_type' && issue.message === 'Invalid input';
  return [issue.path, `must be ${isPlain ? (KINDS[issue.expected] ?? issue.expected) : issue.message}; got ${got}.`];
};

/** Where the key is, or else the nearest key above it. */
const offsetOf = (document: Document, keys: KeyPath): number => {
  if (keys.length === 0) {
    return 0;
  }
  const parent = document.getIn(keys.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(keys.at(-1)))?.key
    : document.getIn(keys, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, keys.slice(0, -1));
};

/** Checks the content of a YAML file. A schema's own messages complete the words "must be". */
export const parseYaml = <Data>(
  path: string,
  bytes: Buffer,
  schema: ZodMiniType<Data>,
  fault: Fault,
): YamlFile<Data> => {
  const lineCounter = new LineCounter();
  // Text pasted from a page has no-break spaces, which YAML does not take for indentation or after a key.
  const text = decodeText(bytes).replace(/(?<=^[ \u00a0-]{0,80}|:)\u00a0/gm, ' ');
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const errorOn = (offset: number, reason: string): AssizeError =>
    new AssizeError(fault, `${path}:${Math.max(1, lineCounter.linePos(offset).line)}: ${reason}`);
  const errorAt = (keys: KeyPath, reason: string): AssizeError =>
    errorOn(offsetOf(document, keys), `${printableLine(keys.join('.')) || 'the file'} ${reason}`);

  const [broken] = document.errors;
  if (broken !== undefined) {
    throw errorOn(
      broken.pos[0],
      `this is not valid YAML: ${broken.message}. Check the indentation, and quote text that holds ": ".`,
    );
  }
  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (error) {
    throw errorOn(0, `this YAML cannot be used: ${messageOf(error)}. Write the values out in full.`);
  }
  const parsed = schema.safeParse(value, { reportInput: true });
  if (!parsed.success) {
    // A misspelled key also makes the right one missing, and the misspelling is the more useful news.
    const { issues } = parsed.error;
    const version = issues.find((issue) => issue.path[0] === 'format' && issue.input !== undefined);
    throw errorAt(
      ...explain(version ?? issues.find((issue) => issue.code === 'unrecognized_keys') ?? issues[0]!, schema),
    );
  }
  return { data: parsed.data, errorAt };
};

/** Reads a YAML file of at most 1 MiB, and checks it. */
export const readYaml = <Data>(path: string, schema: ZodMiniType<Data>, fault: Fault): YamlFile<Data> =>
  parseYaml(path, readBounded(path, MIB, fault), schema, fault);
