// The bar of a contest's pages: a countdown by the server's clock, and news of clarifications.
import { create } from './create-element.js';
import { onTopics } from './live-region.js';
import { showLocalTimes } from './local-times.js';

interface Status {
  now: number;
  clock?: { start: number; end: number };
  count: number;
  counts: 'unread' | 'unanswered';
  news?: { at: number; text: string };
}

const ENDING_MS = 5 * 60_000;

/** As in "2 d 3:04:05". */
const formatCountdown = (ms: number): string => {
  const seconds = Math.ceil(ms / 1000);
  const days = Math.floor(seconds / 86_400);
  const time = new Date(seconds * 1000).toISOString().slice(11, 19).replace(/^0/, '');
  return days === 0 ? time : `${days} d ${time}`;
};

class Countdown {
  readonly #element: HTMLElement;
  #timer: number | undefined;

  constructor(element: HTMLElement) {
    this.#element = element;
    element.role = 'timer';
  }

  /** The reader's own clock may be wrong, so it only measures how long ago the server told the time. */
  set({ now, clock }: Status): void {
    const offset = now - Date.now();
    const tick = (): void => {
      const time = Date.now() + offset;
      const left = clock === undefined ? 0 : (time < clock.start ? clock.start : clock.end) - time;
      this.#element.classList.toggle('ending', left > 0 && left < ENDING_MS && time >= (clock?.start ?? 0));
      if (clock === undefined) {
        this.#element.replaceChildren();
      } else if (left <= 0) {
        this.#element.replaceChildren('Ended ', create('time', { dateTime: new Date(clock.end).toISOString() }));
        showLocalTimes(this.#element);
      } else {
        this.#element.textContent = `${time < clock.start ? 'Starts' : 'Ends'} in ${formatCountdown(left)}`;
        this.#timer = setTimeout(tick, left % 1000 || 1000);
      }
    };
    clearTimeout(this.#timer);
    tick();
  }
}

/** A notice of the latest clarification, which stays until it is read or dismissed. */
class News {
  readonly #region: HTMLElement;
  readonly #path: string;
  /** On the page of clarifications, all that was there at first is in view, and what comes later is read at once. */
  readonly #isOnList = document.getElementById('clarifications') !== null;
  #listedUntil: number | undefined;
  #shownAt: number | undefined;

  constructor(region: HTMLElement, path: string) {
    this.#region = region;
    this.#path = path;
  }

  set({ news, count }: Status): void {
    this.#listedUntil ??= news?.at ?? 0;
    const isNew =
      news !== undefined &&
      (this.#isOnList ? news.at > this.#listedUntil : count > 0) &&
      sessionStorage.getItem(this.#path) !== String(news.at);
    if (!isNew) {
      this.#region.replaceChildren();
    } else if (news.at !== this.#shownAt) {
      this.#shownAt = news.at;
      this.#show(news);
    }
  }

  #show({ at, text }: NonNullable<Status['news']>): void {
    const onclick = (): void => {
      sessionStorage.setItem(this.#path, String(at));
      this.#region.replaceChildren();
    };
    const actions = create(
      'p',
      { className: 'row' },
      this.#isOnList ? '' : create('a', { href: this.#path, className: 'button primary', onclick }, 'Open'),
      create('button', { type: 'button', onclick }, 'Dismiss'),
    );
    this.#region.replaceChildren(create('div', { className: 'card' }, create('p', {}, text), actions));
  }
}

const showCount = ({ count, counts }: Status): void => {
  const badge = document.getElementById('unread');
  badge?.toggleAttribute('hidden', count === 0);
  badge?.replaceChildren(
    ...(count === 0 ? [] : [String(count), create('span', { className: 'unseen' }, ` ${counts}`)]),
  );
};

export const keepContestBarFresh = (): void => {
  const { contest } = document.body.dataset;
  const clock = document.getElementById('clock');
  const region = document.getElementById('contest-news');
  if (contest === undefined || clock === null || region === null) {
    return;
  }
  const path = `/contests/${encodeURIComponent(contest)}`;
  const countdown = new Countdown(clock);
  const news = new News(region, `${path}/clarifications`);
  let latest = 0;
  const update = async (): Promise<void> => {
    // A failure leaves the bar as it is: the page says when the server cannot be reached.
    const status: Status | undefined = await fetch(`${path}/status`, { redirect: 'manual' })
      .then((response) => (response.ok ? response.json() : undefined))
      .catch(() => undefined);
    if (status !== undefined && status.now >= latest) {
      latest = status.now;
      countdown.set(status);
      showCount(status);
      news.set(status);
    }
  };
  onTopics(['contest', 'clarifications'], update);
  document.getElementById('clarifications')?.addEventListener('assize:refresh', update);
  update();
};
