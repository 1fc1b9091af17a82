import { dirname, join } from 'node:path';
import { isFile } from '../../support/files.js';
import { type Language, type ToolParts, words } from '../language.js';
import { findToolchain } from '../toolchain.js';
import { java } from './java.js';

/** Where the jars are, from the folder above kotlinc's `bin`: in JetBrains' and Debian's, conda's and Homebrew's layouts. */
const JAR_FOLDERS = ['lib', 'libexec/kotlin/lib', 'libexec/lib'];

const versionOfJar = async (path: string): Promise<string> => {
  const { openZip, readEntry } = await import('../../support/zip-read.js');
  const zip = await openZip(path);
  try {
    const manifest = zip.entries.find((entry) => entry.path === 'META-INF/MANIFEST.MF');
    const text = manifest === undefined ? '' : (await readEntry(manifest)).toString();
    return /^Implementation-Version: (\S+)/m.exec(text)?.[1] ?? '';
  } finally {
    zip.close();
  }
};

// kotlinc is a script that takes seconds to start, and finds Java and its jars by variables that the sandbox does not pass on.
const findParts = async (kotlinc: string): Promise<ToolParts | undefined> => {
  const folders = JAR_FOLDERS.map((folder) => join(dirname(dirname(kotlinc)), folder));
  const jars = folders.find((folder) => isFile(join(folder, 'kotlin-compiler.jar')));
  if (jars === undefined) {
    return undefined;
  }
  const jdk = await findToolchain({ ...java, name: 'Kotlin' });
  return {
    version: `Kotlin ${await versionOfJar(join(jars, 'kotlin-stdlib.jar'))} on ${jdk.version}`,
    placeholders: { jars, jdk: String(jdk.placeholders.prefix) },
    // Debian's jars are links into /usr/share/java.
    readable: [jars, '/usr/share/java', ...jdk.runPaths],
  };
};

export const kotlin: Language = {
  id: 'kotlin',
  name: 'Kotlin',
  extensions: ['.kt'],
  sourceEncoding: 'utf-8',
  tool: ['kotlinc'],
  install: 'conda install -c conda-forge kotlin',
  version: ['-version'],
  findParts,
  compile: words(
    '{jdk}/bin/java -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -Xms256m -Xmx1g -Xss64m -Djava.io.tmpdir=. -cp {jars}/kotlin-preloader.jar org.jetbrains.kotlin.preloading.Preloader -cp {jars}/kotlin-compiler.jar org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -no-stdlib -cp {jars}/kotlin-stdlib.jar -nowarn -d classes {sources}',
  ),
  // The smallest program takes about ten seconds on a slow core.
  compileTimeFactor: 3,
  run: java.run.map((word) =>
    word.replace('{prefix}', '{jdk}').replace('{dir}/classes', '{dir}/classes:{jars}/kotlin-stdlib.jar'),
  ),
  timeFactor: 1,
  outOfMemory: ['java.lang.OutOfMemoryError'],
  threadCrash: ['Exception in thread "'],
  debugging: java.debugging,
  selfTest: 'fun main() { println(readLine()!!.split(" ").map { it.toInt() }.sum()) }\n',
};
