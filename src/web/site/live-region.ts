// Follows the server's events for the page's live regions, and fetches the page again when they have news.
import { showLiveStatus } from './live-status.js';
import { showLocalTimes } from './local-times.js';
import { updateRegion } from './update-region.js';

/** Over twice the time between the server's heartbeats. */
const SILENCE_MS = 50_000;
const MIN_REFRESH_GAP_MS = 500;
const MAX_RETRY_MS = 15_000;
/** A restart of the server is not worth a warning. */
const QUIET_FAILURES = 3;

const liveRegions = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('[data-live]:not([data-live=""])')];

const topicsOfRegions = (): string[] => liveRegions().flatMap(({ dataset }) => dataset.live?.split(' ') ?? []);

const followers: { topics: readonly string[]; callback(): void }[] = [];

/**
 * For a script that fetches its own data. `callback` is called on news of a topic, and when the page connects again.
 * Call this before `keepLiveRegionsFresh`.
 */
export const onTopics = (topics: readonly string[], callback: () => void): void => {
  followers.push({ topics, callback });
};

const topicsOfPage = (): string =>
  [...new Set([...topicsOfRegions(), ...followers.flatMap(({ topics }) => topics)])].sort().join();

const updatePage = (fresh: Document): void => {
  showLocalTimes(fresh);
  for (const region of liveRegions()) {
    const copy = fresh.getElementById(region.id);
    if (copy !== null) {
      updateRegion(region, copy);
    }
  }
  // A form's token is good for one session, and the reader may have signed in again.
  const token = fresh.querySelector<HTMLInputElement>('input[name="token"]')?.value;
  for (const input of document.querySelectorAll<HTMLInputElement>('input[name="token"]')) {
    input.value = token ?? input.value;
  }
};

class LivePage {
  #source: EventSource | undefined;
  /** Either the wait before the next try, or the limit on the stream's silence. */
  #timer: number | undefined;
  #failures = 0;
  /** The server's time of the page's data. It tells a new stream of everything since then. */
  #readAt = document.body.dataset.readAt ?? '0';
  #hasConnected = false;
  #isStale = false;
  #isRefreshing = false;

  /** A hidden page holds no connection, since a browser allows only six to one server. */
  connect(): void {
    this.#disconnect();
    const topics = topicsOfPage();
    if (document.hidden || topics === '') {
      return;
    }
    const { contest } = document.body.dataset;
    const query = new URLSearchParams({ topics, since: this.#readAt, ...(contest && { contest }) });
    const source = new EventSource(`/events?${query}`);
    this.#source = source;
    this.#expectHeartbeat();
    source.addEventListener('heartbeat', () => {
      this.#expectHeartbeat();
      if (this.#isStale) {
        this.#refresh();
      } else {
        this.#showLive();
      }
    });
    source.addEventListener('open', () => {
      for (const { callback } of this.#hasConnected ? followers : []) {
        callback();
      }
      this.#hasConnected = true;
    });
    source.addEventListener('change', ({ data }) => this.#handleNews(data.split(' ')));
    source.addEventListener('evicted', () => {
      this.#disconnect();
      showLiveStatus('evicted');
      document.addEventListener('click', () => this.connect(), { once: true });
    });
    source.addEventListener('error', () => {
      const wasRefused = source.readyState === EventSource.CLOSED;
      this.#retry();
      // An EventSource does not tell why it was refused. The page's own address does.
      if (wasRefused) {
        this.#refresh();
      }
    });
  }

  #handleNews(changed: readonly string[]): void {
    const hasNews = (topics: readonly string[]): boolean => topics.some((topic) => changed.includes(topic));
    for (const { callback } of followers.filter(({ topics }) => hasNews(topics))) {
      callback();
    }
    if (hasNews(topicsOfRegions())) {
      this.#refresh();
    }
  }

  #disconnect(): void {
    clearTimeout(this.#timer);
    this.#source?.close();
    this.#source = undefined;
  }

  #expectHeartbeat(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  #showLive(): void {
    this.#failures = 0;
    showLiveStatus('live');
  }

  /** The wait is random, so that after a restart the browsers do not all come back at once. */
  #retry(): void {
    this.#disconnect();
    this.#failures++;
    if (this.#failures > QUIET_FAILURES && document.querySelector('[data-status="signed-out"]') === null) {
      showLiveStatus('offline');
    }
    const waitMs = Math.min(MAX_RETRY_MS, 1000 * 2 ** this.#failures) * (0.25 + 0.75 * Math.random());
    this.#timer = setTimeout(() => this.connect(), waitMs);
  }

  /** One fetch at a time. News that comes during one causes another. */
  async #refresh(): Promise<void> {
    this.#isStale = true;
    if (this.#isRefreshing) {
      return;
    }
    this.#isRefreshing = true;
    while (this.#isStale) {
      this.#isStale = false;
      if (!(await this.#fetchPage().catch(() => false))) {
        this.#isStale = true;
        this.#retry();
        break;
      }
      await new Promise((resolve) => setTimeout(resolve, MIN_REFRESH_GAP_MS));
    }
    this.#isRefreshing = false;
  }

  /** Resolves to false if it should be tried again. */
  async #fetchPage(): Promise<boolean> {
    const response = await fetch(location.href, {
      headers: { 'x-assize-refresh': '1' },
      signal: AbortSignal.timeout(SILENCE_MS),
    });
    if (response.redirected && new URL(response.url).pathname === '/sign-in') {
      showLiveStatus('signed-out');
      return false;
    }
    if (!response.ok) {
      // A page that answers a form may have no address of its own.
      return response.status < 500;
    }
    // A style in the copy has another response's nonce, so parsing it would break this page's security policy.
    const html = (await response.text()).replace(/<style\b.*?<\/style>/gs, '');
    const fresh = new DOMParser().parseFromString(html, 'text/html');
    const topics = topicsOfPage();
    this.#readAt = fresh.body.dataset.readAt ?? '0';
    updatePage(fresh);
    if (topicsOfPage() !== topics) {
      this.connect();
    } else if (this.#source !== undefined) {
      this.#showLive();
    }
    return true;
  }
}

export const keepLiveRegionsFresh = (): void => {
  const page = new LivePage();
  page.connect();
  document.addEventListener('visibilitychange', () => page.connect());
};
