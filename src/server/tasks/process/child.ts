import { getOneMessage, sendMessage } from 'execa';
import { AssizeError, messageOf } from '../../../support/errors.js';
import type { TaskMessage, TaskRequest } from './protocol.js';
import { startWatchdog } from './watchdog.js';

/** The body of a task's file: does `work` on the input that `runTask` was given. */
export const defineTask = async <Input, Output, Progress = never>(
  work: (input: Input, report: (progress: Progress) => void) => Promise<Output>,
): Promise<void> => {
  const send = (message: TaskMessage<Output, Progress>): Promise<void> => sendMessage(message);
  const request = (await getOneMessage()) as TaskRequest<Input>;
  startWatchdog(request);
  try {
    const output = await work(request.input, (progress) => void send({ type: 'progress', progress }));
    await send({ type: 'result', output });
  } catch (error) {
    await send({
      type: 'error',
      fault: error instanceof AssizeError ? error.fault : 'system',
      message: messageOf(error),
    });
  }
  process.exit(0);
};
