import type { FastifyReply, FastifyRequest } from 'fastify';
import { isZip } from '../../judge/outputs/read.js';
import type { RunReport } from '../services/run-report.js';
import type { Site } from '../services/site.js';
import type { Upload } from '../services/submissions.js';
import { userOf } from './access.js';
import { HttpError } from './http-error.js';
import { createRateLimit } from './rate-limit.js';
import type { App } from './types.js';

/** The form and the API share one, and so its rate limits. */
export interface Submit {
  /** Resolves to the submission's id, once it is on the disk. */
  toJudge(request: FastifyRequest, upload: Upload): Promise<number>;
  /** Without an input, the program is run on the samples. The run stops if the user leaves. */
  toRun(reply: FastifyReply, upload: Upload, input: string | undefined): Promise<RunReport>;
}

type Limited = <Result>(request: FastifyRequest, upload: Upload, work: () => Promise<Result>) => Promise<Result>;

/** A refused upload does not count against the limit, unless it is a zip, which takes a while to unpack. */
const createLimit = (app: App, perMinute: number, noun: string): Limited => {
  const rateLimit = createRateLimit(app, perMinute, (request) => String(userOf(request).id));
  return async (request, upload, work) => {
    const wait = await rateLimit.take(request);
    if (wait !== undefined) {
      throw new HttpError(429, `The limit is ${perMinute} ${noun} a minute. Try again in ${wait} s.`, wait);
    }
    try {
      return await work();
    } catch (error) {
      if (!isZip(upload.filename)) {
        await rateLimit.refund(request);
      }
      throw error;
    }
  };
};

export const createSubmit = (app: App, { submissions, runs, limits }: Site): Submit => {
  const limitSubmissions = createLimit(app, limits.submissionsPerMinute, 'submissions');
  const limitRuns = createLimit(app, limits.submissionsPerMinute, 'runs');
  return {
    async toJudge(request, upload) {
      const user = userOf(request);
      // A form that is sent again gets its first answer, even if the contest has ended since.
      const sentId = await submissions.findSent(user.id, upload.requestKey);
      return (
        sentId ??
        limitSubmissions(request, upload, async () => submissions.add(await submissions.validate(user, upload)))
      );
    },
    async toRun({ request, raw }, upload, input) {
      const left = new AbortController();
      raw.once('close', () => left.abort(new HttpError(400, 'The connection was closed.')));
      const checked = await limitRuns(request, upload, () => submissions.validate(userOf(request), upload));
      return runs.run(checked, input, left.signal);
    },
  };
};
