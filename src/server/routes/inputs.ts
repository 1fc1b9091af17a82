import { buffer } from 'node:stream/consumers';
import type { FastifyReply } from 'fastify';
import type { ProblemSpec } from '../../model/problem.js';
import type { ProblemSummary } from '../services/problems/catalog.js';
import { readInputs } from '../services/problems/test-files.js';
import type { Site } from '../services/site.js';
import { HttpError } from './http-error.js';
import { asDownload } from './pages/send.js';
import { zipOf } from './zip.js';

/** Every contestant asks for it at the start, so it is made once for each version of a problem. */
const zips = new WeakMap<ProblemSpec, Promise<Buffer>>();

/** The inputs of an output-only task, as a zip. */
export const sendInputs = async (
  site: Site,
  reply: FastifyReply,
  { id, task }: ProblemSummary,
): Promise<FastifyReply> => {
  if (task !== 'output-only') {
    throw new HttpError(404, 'Only an output-only problem hands out its inputs.');
  }
  const problem = await site.catalog.open(id);
  const zip = zips.get(problem) ?? readInputs(problem).then((files) => buffer(zipOf(files)));
  zips.set(problem, zip);
  zip.catch(() => zips.delete(problem));
  const bytes = await zip;
  return asDownload(reply, `${problem.id}-inputs.zip`, 'application/zip').send(bytes);
};
