import { findProgram } from '../../src/support/find-program.js';

/** Skips the test, saying why, when a program is not installed. In CI that is a failure. */
export const needs = (context, ...programs) => {
  const missing = programs.filter((program) => findProgram(program) === undefined).join(', ');
  if (missing !== '' && process.env.CI === 'true') {
    throw new Error(`CI must have ${missing} installed`);
  }
  context.skip(missing !== '', `${missing} is not installed`);
};
