// Tells the imports that every installation has from those that one may lack.
import { isBuiltin } from 'node:module';
import { words } from '../../languages/language.js';
import { matchesIn } from './search-source.js';
import type { BySyntax, SourceCode } from './source-code.js';

/** From `sys.stdlib_module_names`, less the modules that need Windows or a screen, or that newer versions have dropped. */
const PYTHON_MODULES = `__future__
  abc argparse array ast asyncio atexit base64 bdb binascii bisect builtins bz2 cProfile calendar cmath cmd code
  codecs codeop collections colorsys compileall concurrent configparser contextlib contextvars copy copyreg csv ctypes
  curses dataclasses datetime dbm decimal difflib dis doctest email encodings enum errno faulthandler fcntl filecmp
  fileinput fnmatch fractions ftplib functools gc getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac
  html http imaplib importlib inspect io ipaddress itertools json keyword linecache locale logging lzma mailbox
  marshal math mimetypes mmap modulefinder multiprocessing netrc ntpath numbers opcode operator optparse os pathlib
  pdb pickle pickletools pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile
  pyclbr pydoc pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select
  selectors shelve shlex shutil signal site smtplib socket socketserver sqlite3 ssl stat statistics string stringprep
  struct subprocess symtable sys sysconfig syslog tabnanny tarfile tempfile termios textwrap threading time timeit
  token tokenize tomllib trace traceback tracemalloc tty types typing unicodedata unittest urllib uuid venv warnings
  wave weakref webbrowser wsgiref xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`;

const RUBY_LIBRARIES = 'bigdecimal date digest io json ostruct pp securerandom set stringio strscan time timeout tsort';

interface Imports {
  /** Captures the modules that one statement names, with commas between. */
  statement: RegExp;
  isStandard(name: string): boolean;
}

const IMPORTS: BySyntax<Imports> = {
  js: { statement: /\b(?:require ?\(|from |import[ (])['"]([^'"\n]{1,100})/g, isStandard: isBuiltin },
  py: {
    statement: /(?<=^[ \t]{0,40}|; ?)(?:from|import) ([\w ,.]{1,200}?)(?= import\b|[ \t]{0,80}(?:;|$))/gm,
    isStandard: (name) => words(PYTHON_MODULES).includes(name.split('.')[0] ?? ''),
  },
  rb: {
    statement: /\brequire(?:_relative)?[ (]['"]([^'"\n]{1,100})/g,
    isStandard: (name) => words(RUBY_LIBRARIES).includes(name.split('/')[0] ?? ''),
  },
};

/** For the languages that look for a module only when the program runs. */
export const importsOutsideStandardLibrary = (source: SourceCode): string[] => {
  const imports = IMPORTS[source.syntax];
  const names = matchesIn(source, imports?.statement)
    .flatMap(([, list = '']) => list.split(','))
    .flatMap((item) => words(item).slice(0, 1));
  return [...new Set(names)].filter((name) => !imports?.isStandard(name));
};
