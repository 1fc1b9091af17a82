// The module host's program. It never returns to the event loop, so a timer or a promise that one call leaves behind
// cannot run during another call and be charged to it.
import { readFileSync, readSync, writeSync } from 'node:fs';
import { Writable } from 'node:stream';
import { InputError } from '../../../notation/errors.js';
import { AssizeError, messageOf } from '../../../support/errors.js';
import { shorten } from '../../../support/text.js';
import { formatSize, KIB } from '../../../support/units.js';
import { encodeFrame, type Frame, FrameDecoder } from '../frames.js';
import { MAX_RESULT_BYTES, type Request, type Setup, SOCKET_FD } from '../protocol.js';
import type { CallFailure, Message } from '../replies.js';
import { handleRequest } from './handle-request.js';
import { HostedProblem } from './hosted-problem.js';
import { currentCall, currentModule, finishCall } from './status.js';

const MAX_ERROR_LENGTH = 10_000;

const setup: Setup = JSON.parse(readFileSync(0, 'utf8'));
const problem = new HostedProblem(setup.modules);
const exit = process.exit.bind(process);

const send = (message: Message, body?: Buffer): void => {
  const bytes = Buffer.concat(encodeFrame(message, body === undefined ? [] : [body]));
  for (let written = 0; written < bytes.length; ) {
    written += writeSync(SOCKET_FD, bytes, written);
  }
};

/** The judge shows what a trusted module prints. What a confined one prints is dropped. */
const redirectOutput = (): void => {
  const printed = new Writable({
    write: (chunk: Buffer, _encoding, done) => {
      if (!setup.confined) {
        send({ type: 'printed' }, chunk.subarray(0, MAX_RESULT_BYTES));
      }
      done();
    },
  });
  // The global console looks these up when it is first used.
  Object.defineProperty(process, 'stdout', { value: printed });
  Object.defineProperty(process, 'stderr', { value: printed });
};

const describeFailure = (thrown: unknown): CallFailure => {
  const error = problem.modules[currentModule()]?.explain(thrown) ?? thrown;
  if (error instanceof InputError) {
    return { reason: error.reason, line: error.line };
  }
  const fault = error instanceof AssizeError ? error.fault : 'system';
  return { fault, message: shorten(messageOf(error), MAX_ERROR_LENGTH) };
};

const replyTo = ({ header, body }: Frame): { message: Message; body?: Buffer | undefined } => {
  const call = currentCall();
  try {
    const answer = handleRequest(problem, header as Request, body);
    if (answer.body !== undefined && answer.body.length > MAX_RESULT_BYTES) {
      const name = problem.modules[currentModule()]?.path ?? 'The notation';
      throw new AssizeError('problem', `${name} gave more than ${formatSize(MAX_RESULT_BYTES)}. Make it give less.`);
    }
    return { message: { type: 'result', call, result: answer.result }, body: answer.body };
  } catch (error) {
    return { message: { type: 'failure', call, failure: describeFailure(error) } };
  }
};

const serve = (frame: Frame): void => {
  const { message, body } = replyTo(frame);
  // The runner samples memory, and might otherwise notice this call's peak during the next call.
  if (process.resourceUsage().maxRSS * KIB > setup.memoryBytes) {
    exit(1);
  }
  finishCall();
  send(message, body);
};

redirectOutput();
process.exit = () => {
  throw new Error('process.exit() is not for modules. Return a value instead.');
};
send({ type: 'ready' });

const decoder = new FrameDecoder(Number.POSITIVE_INFINITY);
const received = Buffer.allocUnsafe(256 * KIB);
for (let size = readSync(SOCKET_FD, received); size > 0; size = readSync(SOCKET_FD, received)) {
  for (const frame of decoder.decode(received.subarray(0, size))) {
    serve(frame);
  }
}
exit(0);
