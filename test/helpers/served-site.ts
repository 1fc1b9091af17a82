// The site as its users meet it: started by the built command, and reached only over HTTP.
import { setTimeout } from 'node:timers/promises';
import { assize } from './cli.js';
import { printed } from './redis.js';

/** Starts `assize serve` on a free port of loopback. */
export const startServer = async (flags, options = {}) => {
  const server = assize(['serve', ...flags, '--port', '0', '--json'], options);
  const { url } = JSON.parse(await printed(server, '}'));
  const stop = async () => {
    server.kill();
    await server;
  };
  return { url, stop };
};

export const apiClient = (url, token) => {
  const request = (path, body?) =>
    fetch(`${url}/api${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) },
      body: body && JSON.stringify(body),
    });
  const json = async (path, body?) => {
    const response = await request(path, body);
    if (!response.ok) {
      throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
    }
    return response.json();
  };
  /** Waits until the submission is judged. */
  const resultOf = async (id) => {
    for (;;) {
      const { status, result } = await json(`/submissions/${id}`);
      if (status === 'done') {
        return result;
      }
      await setTimeout(50);
    }
  };
  return { request, json, resultOf };
};

const attribute = (tag, name) => new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1];

/** Keeps cookies and sends a page's hidden fields, as a browser does. `cookies` are those that it already has. */
export const pageClient = (url, cookies = []) => {
  const jar = new Map(cookies.map((cookie) => [cookie.split('=')[0], cookie]));
  const request = async (path, options = {}) => {
    const headers = { cookie: [...jar.values()].join('; ') };
    const response = await fetch(url + path, { headers, redirect: 'manual', ...options });
    for (const header of response.headers.getSetCookie()) {
      jar.set(header.split('=')[0], header.split(';')[0]);
    }
    return response;
  };
  const html = async (path) => {
    const response = await request(path);
    if (response.status !== 200) {
      throw new Error(`${path} gave ${response.status}`);
    }
    return response.text();
  };
  /** Sends the form that the page at `path` posts to itself, and resolves to where the site then leads. */
  const sendForm = async (path, body, fields) => {
    for (const tag of (await html(path)).match(/<input [^>]*type="hidden"[^>]*>/g) ?? []) {
      body.set(attribute(tag, 'name'), attribute(tag, 'value'));
    }
    for (const [name, value] of Object.entries(fields)) {
      body.set(name, value);
    }
    const response = await request(path, { method: 'POST', body });
    if (response.status !== 303) {
      throw new Error(`The form at ${path} gave ${response.status}`);
    }
    return response.headers.get('location');
  };
  return {
    html,
    signIn: ({ name, password }) => sendForm('/sign-in', new URLSearchParams(), { name, password }),
    /** Resolves to the submission's id. */
    upload: async (problem, filename, source) => {
      const location = await sendForm(`/problems/${problem}`, new FormData(), { file: new File([source], filename) });
      return Number(/\d+$/.exec(location));
    },
  };
};
