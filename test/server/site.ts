import { once } from 'node:events';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { serve } from 'assize';
import Sqlite from 'libsql';
import { fromBuffer } from 'yauzl';
import { folderWith } from '../helpers/files.js';
import { addQuickUsers } from './quick-accounts.js';

export const SECRET = '7654321';

export const problemFolder = (id, files) =>
  join(folderWith(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${id}/${name}`, text]))), id);

/** A problem that asks to double a number, with one sample and one secret test. */
export const doubling = (more = {}) => {
  const files = {
    'sample.in': '1\n',
    'sample.ans': '2\n',
    'hidden-case.in': `${SECRET}\n`,
    'hidden-case.ans': '15308642\n',
    'statement.md': '# Double\n\nPrint $2n$.\n',
    ...more,
  };
  return problemFolder('double', files);
};

export const program = (body) =>
  `#include <stdio.h>\n#include <unistd.h>\nint main() { int n; scanf("%d", &n); ${body}; }\n`;
export const RIGHT = program('printf("%d", 2 * n)');
/** Passes the sample, and prints the secret test's input to both output streams. */
export const LEAKING = program('printf("%d", n == 1 ? 2 : n); fprintf(stderr, "%d", n)');

/** Runs SQL on a data folder's database through a connection of its own, and returns the rows. */
export const runSql = (data, sql) => {
  const db = new Sqlite(join(data, 'assize.db'));
  try {
    db.exec('PRAGMA busy_timeout = 5000');
    return db.prepare(sql).all();
  } finally {
    db.close();
  }
};

export const clientOf = (url, account?) => {
  const api = (path, body?) =>
    fetch(`${url}/api${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        ...(account && { authorization: `Bearer ${account.token}` }),
        ...(body && { 'content-type': 'application/json' }),
      },
      body: body && JSON.stringify(body),
    });
  const client = {
    api,
    cookie: '',
    formToken: '',
    get: (path) => fetch(url + path, { headers: { cookie: client.cookie }, redirect: 'manual' }),
    text: async (path) => (await client.get(path)).text(),
    post: (path, fields = {}, headers = {}) =>
      fetch(url + path, {
        method: 'POST',
        headers: { cookie: client.cookie, ...headers },
        body: new URLSearchParams({ token: client.formToken, ...fields }),
        redirect: 'manual',
      }),
    signIn: async () => {
      client.cookie = (await client.post('/sign-in', { name: account.name, password: account.password })).headers
        .get('set-cookie')
        .split(';')[0];
      client.formToken = /name="token" value="(\w+)"/.exec(await client.text('/'))[1];
      return client;
    },
    submit: (source, more = {}) => api('/submissions', { problem: 'double', filename: 'a.c', source, ...more }),
    resultOf: async (id) => {
      for (;;) {
        const { status, result } = await (await api(`/submissions/${id}`)).json();
        if (status === 'done' || status === undefined) {
          return result;
        }
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
    },
    judged: async (source, more = {}) => {
      const { id } = await (await client.submit(source, more)).json();
      return { id, ...(await client.resultOf(id)) };
    },
  };
  return client;
};

/** A running site with two contestants and an organiser. */
export const startSite = async (context, options = {}, names = ['ana', 'bob']) => {
  const data = folderWith();
  const accounts = await addQuickUsers(data, [...names.map((name) => ({ name })), { name: 'boss', role: 'organiser' }]);
  const server = await serve({ problems: [doubling()], data, port: 0, jobs: 1, ...options });
  context.onTestFinished(server.close);
  const [ana, bob, boss] = accounts.map((account) => clientOf(server.url, account));
  return { ...server, data, accounts, ana, bob, boss, nobody: clientOf(server.url) };
};

export const download = (organiser, format) => organiser.text(`/organiser/reports/${format}`);

/** The files of a download that is a zip, as text by name. */
export const downloadZip = async (organiser, format) => {
  const bytes = Buffer.from(await (await organiser.get(`/organiser/reports/${format}`)).arrayBuffer());
  const zip = await promisify(fromBuffer)(bytes);
  const entries = [];
  zip.on('entry', (entry) => entries.push(entry));
  await once(zip, 'end');
  const read = async (entry) => [entry.fileName, await readText(await promisify(zip.openReadStream).call(zip, entry))];
  return Object.fromEntries(await Promise.all(entries.map(read)));
};

/** A problem that asks to double a number. `check` is the start of its checker, with the printed number in `got`. */
export const doublingWithChecker = (id, check) => {
  const files = {
    'problem.yaml': `format: 1\ntitle: ${id}\ninput: n:1..3\nreference: reference.ts\nchecker: checker.ts\n`,
    'reference.ts': 'export default ({ n }) => 2 * n;',
    'checker.ts': `export default ({ output, answer }) => {
      const got = output.integer('the number');
      ${check}
      if (got !== answer.integer('the number')) output.reject('Not twice the input.');
    };`,
  };
  return problemFolder(id, files);
};

export const withoutTags = (html) => html.replace(/<[^>]*>/g, '');

/** The text of each cell in the page's first table, by row, the header included. */
export const tableOf = (html) =>
  /<table.*?<\/table>/s
    .exec(html)[0]
    .match(/<tr\b.*?<\/tr>/gs)
    .map((row) => row.match(/<t[hd]\b.*?<\/t[hd]>/gs).map(withoutTags));
