import { expect, test } from 'vitest';
import { InputError } from '../../src/notation/errors.js';
import { rememberByInput } from '../../src/programs/remember.js';
import { MachineFault } from '../../src/support/errors.js';

test.each([
  ['a rejection is kept', new InputError('odd'), 'odd'],
  ['a fault of the machine is not kept', new MachineFault('killed'), 'ran again'],
  ['an abort is not kept', AbortSignal.abort().reason, 'ran again'],
])('%s', async (_, error, second) => {
  const remember = rememberByInput();
  const [problem, input] = [{}, Buffer.from('1')];
  await expect(remember(problem, input, () => Promise.reject(error))).rejects.toBe(error);
  expect(await remember(problem, input, async () => 'ran again').catch(({ message }) => message)).toBe(second);
});
