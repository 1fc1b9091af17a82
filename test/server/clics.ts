// A client of the ICPC Contest API that knows only its specification.
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';

const REFERENCES = {
  organization_id: 'organizations',
  language_id: 'languages',
  problem_id: 'problems',
  team_id: 'teams',
  team_ids: 'teams',
  from_team_id: 'teams',
  to_team_ids: 'teams',
  submission_id: 'submissions',
  judgement_type_id: 'judgement-types',
  reply_to_id: 'clarifications',
};

export const minutesOf = (time) => {
  const [hours, minutes, seconds] = time.split(':').map(Number);
  return hours * 60 + minutes + seconds / 60;
};

/** The objects that a feed has given. It throws as soon as one refers to an object that is missing. */
export class Replay {
  events = [];
  objects = new Map();

  all(type) {
    return [...this.objects.values()].filter((event) => event.type === type).map(({ data }) => data);
  }

  get(type, id = null) {
    return this.objects.get(`${type} ${id}`)?.data;
  }

  add(event) {
    this.events.push(event);
    const key = `${event.type} ${event.id}`;
    if (event.data !== null) {
      this.objects.set(key, event);
    } else if (!this.objects.delete(key)) {
      throw new Error(`${key} is deleted, and was never sent`);
    }
    for (const { type, id, data } of event.data === null ? this.objects.values() : [event]) {
      for (const [property, target] of Object.entries(REFERENCES)) {
        if ([data[property] ?? []].flat().some((other) => this.get(target, other) === undefined)) {
          throw new Error(`After ${key}, the ${property} of ${type} ${id} is missing`);
        }
      }
    }
    return this;
  }

  /** By the ICPC's rules: `[name, solved, penalty]`, the best first. */
  standings() {
    const { duration, penalty_time } = this.get('contest');
    const typeOf = ({ id }) =>
      this.get('judgement-types', this.all('judgements').find((one) => one.submission_id === id)?.judgement_type_id);
    const rows = this.all('teams').map((team) => {
      const penalties = this.all('problems').flatMap((problem) => {
        const own = this.all('submissions')
          .filter((one) => one.team_id === team.id && one.problem_id === problem.id)
          .filter((one) => minutesOf(one.contest_time) < minutesOf(duration))
          .sort((a, b) => a.time.localeCompare(b.time));
        const solve = own.findIndex((one) => typeOf(one)?.solved);
        const rejected = own.slice(0, solve).filter((one) => typeOf(one)?.penalty).length;
        return solve === -1 ? [] : Math.floor(minutesOf(own[solve].contest_time)) + rejected * minutesOf(penalty_time);
      });
      return [team.name, penalties.length, penalties.reduce((a, b) => a + b, 0)];
    });
    return rows.sort((a, b) => b[1] - a[1] || a[2] - b[2] || a[0].localeCompare(b[0]));
  }
}

export const clicsClientOf = (url, { name, token }, contest) => {
  const headers = { authorization: `Basic ${Buffer.from(`${name}:${token}`).toString('base64')}` };
  const get = (path, signal?) => fetch(`${url}/api/clics/contests/${contest}/${path}`, { headers, signal });
  const eventsOf = async function* (response) {
    for await (const line of createInterface({ input: Readable.fromWeb(response.body) })) {
      if (line !== '') {
        yield JSON.parse(line);
      }
    }
  };
  return {
    get,
    json: async (path) => (await get(path)).json(),
    /** Adds what the feed has so far, from the last token that the replay has. */
    replay: async (replay = new Replay()) => {
      const token = replay.events.at(-1)?.token;
      for await (const event of eventsOf(await get(`event-feed?stream=false${token ? `&since_token=${token}` : ''}`))) {
        replay.add(event);
      }
      return replay;
    },
    /** `until` reads on until the condition holds, or without one until the feed ends. */
    follow: async () => {
      const events = eventsOf(await get('event-feed'));
      const replay = new Replay();
      const until = async (condition?) => {
        while (!condition?.(replay)) {
          const { done, value } = await events.next();
          if (done && condition) {
            throw new Error('The feed has ended');
          }
          if (done) {
            break;
          }
          replay.add(value);
        }
        return replay;
      };
      return { until };
    },
  };
};
