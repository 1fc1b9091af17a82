// Turns each request into its result.
import { Random } from '../../../notation/random.js';
import { readInput } from '../../../notation/read.js';
import { itemAt } from '../../../support/required.js';
import type { Request } from '../protocol.js';
import type { Result } from '../replies.js';
import { familiesOf, type HostedFamily, variationsOf } from './families.js';
import type { HostedProblem } from './hosted-problem.js';

export interface Response<Type extends Request['type'] = Request['type']> {
  result: Result<Type>;
  body?: Buffer | undefined;
}

type RequestOf<Type> = Extract<Request, { type: Type }>;

/** No further try starts after this long. The judge asks for the rest, so that each slow try has the whole time limit. */
const TRYING_MS = 20;

let families: HostedFamily[] | undefined;
let variations: ReturnType<typeof variationsOf> | undefined;

const loadFamilies = (problem: HostedProblem): HostedFamily[] => {
  families ??= familiesOf(problem);
  return families;
};

const check = (problem: HostedProblem, request: RequestOf<'check'>, body: Buffer): Response<'check'> => {
  const inputStart = request.outputBytes + request.answerBytes;
  const output = body.subarray(0, request.outputBytes);
  const answer = body.subarray(request.outputBytes, inputStart);
  const input = request.hasInput ? body.subarray(inputStart) : undefined;
  return { result: problem.check(input, output, answer) ?? 'needs-input' };
};

const solve = (problem: HostedProblem, { role, validate }: RequestOf<'solve'>, input: Buffer): Response<'solve'> => {
  const values = problem.readValues(role, input);
  if (validate) {
    problem.validate(values);
  }
  problem.load(role);
  const start = performance.now();
  const body = Buffer.from(problem.solve(role, values));
  return { result: { ms: performance.now() - start }, body };
};

const generate = (problem: HostedProblem, request: RequestOf<'generate'>): Response<'generate'> => {
  const family = itemAt(loadFamilies(problem), request.family);
  const random = new Random('');
  Random.restoreState(random, request.random);
  const deadline = performance.now() + TRYING_MS;
  let tried = 0;
  let body: Buffer | undefined;
  do {
    body = family.build(random, request.size, request.index);
    tried++;
  } while (body === undefined && tried < request.tries && performance.now() < deadline);
  return { result: { made: body !== undefined, tried, random: Random.saveState(random) }, body };
};

const vary = (problem: HostedProblem, { steps }: RequestOf<'vary'>): Response<'vary'> => {
  variations ??= variationsOf(problem);
  const body = variations(steps);
  return { result: { made: body !== undefined }, body };
};

export const handleRequest = (problem: HostedProblem, request: Request, body: Buffer): Response => {
  switch (request.type) {
    case 'load':
      problem.load(request.role);
      return { result: null };
    case 'check':
      return check(problem, request, body);
    case 'solve':
      return solve(problem, request, body);
    case 'validate':
      if (problem.notation !== undefined) {
        problem.validate(readInput(problem.notation, body));
      }
      return { result: null };
    case 'trace':
      return { result: problem.trace(body) };
    case 'vary':
      return vary(problem, request);
    case 'families':
      return {
        result: loadFamilies(problem).map(({ name, sizes, isDerived }) => ({ name, sizes: [...sizes], isDerived })),
      };
    case 'generate':
      return generate(problem, request);
  }
};
