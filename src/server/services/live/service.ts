import type { User } from '../../db/users.js';
import { isOrganiser } from '../accounts/roles.js';
import { mayEnter, maySee } from '../contests/rules.js';
import type { ContestService } from '../contests/service.js';
import { Pacer } from './pacer.js';
import type { Listener, Topic } from './topics.js';

/** A further page of the same user takes the place of the oldest, whose connection may well be dead. */
export const MAX_PAGES_PER_USER = 16;
/** How long news is remembered, for pages that connect late. A page that is older is taken to have missed some. */
const MEMORY_MS = 3_600_000;

/** A number is a user's id. `everyone` is everyone who may see the contest. */
export type Audience = 'everyone' | 'organisers' | number;

export interface Subscriber extends Listener {
  user: User;
  /** The id of the page's contest. A page that has none follows all that its user may see. */
  contest: string | undefined;
  topics: readonly Topic[];
  /** Called when the user has too many pages open. It gets no more news. */
  evict(): void;
}

interface News {
  topic: Topic;
  contest: string | undefined;
  at: number;
}

/** Milliseconds since 1970, by a clock that is never set back. */
export const liveTime = (): number => Math.floor(performance.timeOrigin + performance.now());

const audiencesOf = (user: User): Audience[] => [
  'everyone',
  user.id,
  ...(isOrganiser(user) ? ['organisers' as const] : []),
];

/** Tells open pages which of their topics have news. It never says what the news is: a page fetches itself again. */
export class LiveService {
  readonly #contests: ContestService;
  readonly #subscribers = new Map<Audience, Set<Subscriber>>();
  /** The latest news of each topic and contest. */
  readonly #latest = new Map<Audience, Map<string, News>>();
  /** Everyone should learn of a start or an announcement at nearly the same time. */
  readonly #urgent = new Pacer(400);
  /** For others' results. A busy scoreboard changes all the time, so these are a steady load. */
  readonly #routine = new Pacer(40);
  #remembersSince = liveTime();

  constructor(contests: ContestService) {
    this.#contests = contests;
  }

  /** Call it once the change can be read. It is cheap, and news that comes in a burst is sent once. */
  publish(topic: Topic, audience: Audience = 'organisers', contest?: string): void {
    const news = { topic, contest, at: liveTime() };
    this.#forgetBefore(news.at - MEMORY_MS);
    this.#latest.set(
      audience,
      (this.#latest.get(audience) ?? new Map<string, News>()).set(`${topic} ${contest}`, news),
    );
    for (const subscriber of this.#subscribers.get(audience) ?? []) {
      this.#deliver(subscriber, audience, news);
    }
  }

  /** `since` is the `liveTime` from before the page's data was read. The subscriber is first told what it has missed. */
  subscribe(subscriber: Subscriber, since: number): void {
    const [oldest, ...others] = this.#subscribers.get(subscriber.user.id) ?? [];
    if (oldest !== undefined && others.length + 1 >= MAX_PAGES_PER_USER) {
      this.unsubscribe(oldest);
      oldest.evict();
    }
    for (const audience of audiencesOf(subscriber.user)) {
      this.#subscribers.set(audience, (this.#subscribers.get(audience) ?? new Set<Subscriber>()).add(subscriber));
      for (const news of this.#latest.get(audience)?.values() ?? []) {
        if (news.at >= since) {
          this.#deliver(subscriber, audience, news);
        }
      }
    }
    if (since < this.#remembersSince || since > liveTime()) {
      for (const topic of subscriber.topics) {
        this.#pacerFor(topic, 'everyone').add(subscriber, topic);
      }
    }
  }

  unsubscribe(subscriber: Subscriber): void {
    this.#urgent.remove(subscriber);
    this.#routine.remove(subscriber);
    for (const audience of audiencesOf(subscriber.user)) {
      this.#subscribers.get(audience)?.delete(subscriber);
    }
  }

  #deliver(subscriber: Subscriber, audience: Audience, news: News): void {
    if (subscriber.topics.includes(news.topic) && this.#concerns(subscriber, news)) {
      this.#pacerFor(news.topic, audience).add(subscriber, news.topic);
    }
  }

  #pacerFor(topic: Topic, audience: Audience): Pacer {
    return topic === 'scoreboard' && audience === 'everyone' ? this.#routine : this.#urgent;
  }

  #concerns({ user, contest: pageContest }: Subscriber, news: News): boolean {
    if (pageContest !== undefined && news.contest !== undefined && pageContest !== news.contest) {
      return false;
    }
    const contest = this.#contests.find(news.contest ?? null);
    return contest === undefined || (news.topic === 'contest' ? maySee : mayEnter)(contest, user);
  }

  /** Looks through the news at most once in each `MEMORY_MS`. */
  #forgetBefore(time: number): void {
    if (time - this.#remembersSince < MEMORY_MS) {
      return;
    }
    this.#remembersSince = time;
    for (const [audience, latest] of this.#latest) {
      this.#latest.set(audience, new Map([...latest].filter(([, { at }]) => at >= time)));
    }
  }
}
