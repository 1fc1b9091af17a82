// Since 1.20, Go ships its standard library as source, and compiles it into a cache of its own. A compiler may not write
// to a cache that others read, so the library is built once here, and each compile only reads it.
import { cachedFolder } from '../support/cache.js';
import { hashOf } from '../support/hash.js';
import { type Language, words } from './language.js';
import type { Toolchain } from './toolchain.js';

const FIRST_RELEASE_WITHOUT_LIBRARY = 20;

/** What contestants import. The whole library takes minutes, so any other package is compiled with the program. */
const PACKAGES = words(`
  bufio bytes cmp container/... context encoding/binary errors flag fmt hash/fnv hash/maphash index/... io/... iter log maps
  math/... os reflect regexp runtime/debug slices sort strconv strings sync/... text/scanner text/tabwriter time unicode/...
`);

// `go install` installs only the packages that it is given, and fails on one that this release does not have.
const INSTALL = `"$0" install -pkgdir "$PWD" $("$0" list -e -deps -f '{{ if not .Error }}{{ .ImportPath }}{{ end }}' "$@")`;
const BUILD_COMMAND = ['/bin/sh', '-c', INSTALL, '{tool}', ...PACKAGES];

const lacksLibrary = ({ id, compile }: Language, { version }: Toolchain): boolean =>
  id === 'go' && compile?.[1] === 'build' && Number(/\bgo1\.(\d+)/.exec(version)?.[1]) >= FIRST_RELEASE_WITHOUT_LIBRARY;

/**
 * The folder for `go build -pkgdir`, or undefined if the language needs none. `run` runs a compile command in a folder.
 */
export const goLibrary = async (
  language: Language,
  toolchain: Toolchain,
  run: (command: string[], folder: string) => Promise<void>,
): Promise<string | undefined> => {
  if (!lacksLibrary(language, toolchain)) {
    return undefined;
  }
  const key = hashOf(toolchain.identity, JSON.stringify([BUILD_COMMAND, language.env]));
  return cachedFolder('libraries', key, (draft) => run(BUILD_COMMAND, draft));
};
