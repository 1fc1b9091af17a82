// Java ties a file's name to its public class and starts from a class name. Contestants should need to know neither.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { listFiles } from '../support/files.js';
import type { SourceFile } from './source.js';

const COMMENTS_AND_LITERALS =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const TYPE_WORDS = new Set(['class', 'interface', 'enum', 'record']);

const publicTypeOf = (text: string): string | undefined => {
  let depth = 0;
  let isPublic = false;
  let previous = '';
  for (const [token] of text.replace(COMMENTS_AND_LITERALS, ' ').matchAll(/[\p{L}\p{N}_$]+|[{}()]/gu)) {
    if (depth === 0 && isPublic && TYPE_WORDS.has(previous)) {
      return Buffer.byteLength(token) <= 200 ? token : undefined;
    }
    isPublic ||= depth === 0 && token === 'public';
    depth += Number('{('.includes(token)) - Number('})'.includes(token));
    previous = token;
  }
  return undefined;
};

export const nameAfterClass = (file: SourceFile): SourceFile => {
  const name = publicTypeOf(file.text);
  return name === undefined ? file : { ...file, path: join(dirname(file.path), `${name}.java`) };
};

/** Bytes after the tag of each kind of constant, text aside. See chapter 4 of the JVM specification. */
const CONSTANT_SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
const PUBLIC_STATIC = 0x9;

/** 2 for `public static void main(String[])`, 1 for the other forms that newer Javas start, else 0. */
const rankMain = (bytes: Buffer): number => {
  let at = 8;
  const take = (size: number): number => {
    at += size;
    return at - size;
  };
  const short = (): number => bytes.readUInt16BE(take(2));
  const texts: string[] = [];
  for (let index = 1, count = short(); index < count; index++) {
    const tag = bytes[take(1)]!;
    const start = take(tag === 1 ? short() : (CONSTANT_SIZES[tag] ?? 0));
    texts[index] = tag === 1 ? bytes.toString('latin1', start, at) : '';
    index += Number(tag === 5 || tag === 6);
  }
  take(6);
  take(2 * short());
  const takesAnyMain = bytes.readUInt16BE(6) >= 69;
  let rank = 0;
  // Fields, then methods, in the same layout.
  for (let table = 0; table < 2; table++) {
    for (let members = short(); members > 0; members--) {
      const [flags, name, type] = [short(), texts[short()], texts[short()]];
      if (name === 'main' && type === '([Ljava/lang/String;)V' && (flags & PUBLIC_STATIC) === PUBLIC_STATIC) {
        return 2;
      }
      rank ||= Number(name === 'main' && takesAnyMain && type?.endsWith(')V'));
      for (let attributes = short(); attributes > 0; attributes--) {
        take(bytes.readUInt32BE(take(6) + 2));
      }
    }
  }
  return rank;
};

/** The compiled class that has a `main`. Of several, the entry file's own, then one named Main, then an outer one. */
export const findMainClass = (folder: string, entry: string): string | undefined => {
  const preferred = ['Main', basename(entry, '.java')];
  const candidates = listFiles(folder)
    .filter((file) => file.endsWith('.class'))
    .map((file) => ({ file, rank: rankMain(readFileSync(join(folder, file))) }))
    .filter(({ rank }) => rank > 0)
    .map(({ file, rank }) => ({
      file,
      rank: 10 * rank + 2 * preferred.indexOf(basename(file, '.class')) - Number(file.includes('$')),
    }));
  const file = candidates.sort((a, b) => b.rank - a.rank)[0]?.file;
  return file?.replace(/^classes\/|\.class$/g, '').replaceAll('/', '.');
};
