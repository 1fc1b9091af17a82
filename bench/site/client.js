// The site's users. They use node:http, since `fetch` would take much of the machine that the server is measured on.
import { Agent, request as httpRequest } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { secretOf } from './seed.js';

/** As in src/web/site/live-region.ts. */
const MIN_REFRESH_GAP_MS = 500;

export class Client {
  /** By the kind of request, the milliseconds that each took. */
  times = new Map();
  failures = [];
  #url;
  #agent = new Agent({ keepAlive: true });
  #isClosed = false;

  constructor(url) {
    this.#url = url;
  }

  /** Resolves to the body. With `json`, it is a POST. */
  async request(kind, userId, path, json) {
    const start = performance.now();
    const chunks = [];
    try {
      const response = await this.#send(userId, path, json);
      for await (const chunk of response) {
        chunks.push(chunk);
      }
      if (response.statusCode >= 300) {
        this.#fail(`${kind}: status ${response.statusCode}`);
      }
    } catch (error) {
      this.#fail(`${kind}: ${error.message}`);
    }
    this.times.set(kind, this.times.get(kind) ?? []);
    this.times.get(kind).push(performance.now() - start);
    return Buffer.concat(chunks);
  }

  /** Opens a page of the main contest and keeps it up to date, as the page's script does. */
  async keepOpen(kind, userId, path) {
    const html = String(await this.request(kind, userId, path));
    const fetchStatus = () => this.request('Contest bar', userId, '/contests/main/status');
    await fetchStatus();
    const regions = [...html.matchAll(/data-live="([^"]+)"/g)].flatMap(([, topics]) => topics.split(' '));
    const query = new URLSearchParams({
      topics: [...regions, 'contest', 'clarifications'],
      contest: 'main',
      since: /data-read-at="(\d+)"/.exec(html)?.[1],
    });
    const refresh = this.#refresher(() => this.request(`${kind}, refreshed`, userId, path));
    const events = await this.#send(userId, `/events?${query}`);
    events.on('error', () => undefined).on('close', () => this.#fail('An event stream was closed'));
    events.setEncoding('utf8').on('data', (text) => {
      const changed = [...text.matchAll(/^event: change\ndata: (.*)/gm)].flatMap(([, topics]) => topics.split(' '));
      if (changed.includes('contest') || changed.includes('clarifications')) {
        fetchStatus();
      }
      if (changed.some((topic) => regions.includes(topic))) {
        refresh();
      }
    });
  }

  close() {
    this.#isClosed = true;
    this.#agent.destroy();
  }

  #fail(message) {
    if (!this.#isClosed) {
      this.failures.push(message);
    }
  }

  #refresher(fetchPage) {
    let isStale = false;
    let isRefreshing = false;
    return async () => {
      isStale = true;
      if (isRefreshing) {
        return;
      }
      isRefreshing = true;
      while (isStale && !this.#isClosed) {
        isStale = false;
        await fetchPage();
        await setTimeout(MIN_REFRESH_GAP_MS);
      }
      isRefreshing = false;
    };
  }

  #send(userId, path, json) {
    const headers = {
      cookie: `assize=${secretOf(userId)}`,
      authorization: `Bearer ${secretOf(userId)}`,
      ...(json && { 'content-type': 'application/json' }),
    };
    return new Promise((resolve, reject) => {
      httpRequest(this.#url + path, { method: json ? 'POST' : 'GET', headers, agent: this.#agent }, resolve)
        .on('error', reject)
        .end(json && JSON.stringify(json));
    });
  }
}
