import type { Constants } from '../model/program.js';

/** A name that is not a constant's stays, since `{{x}}` is also ordinary code. */
export const fillConstants = (text: string, constants: Constants | undefined): string =>
  constants === undefined
    ? text
    : text.replace(
        /\{\{([\w.]+)\}\}/g,
        (whole, name: string) => (Object.hasOwn(constants, name) ? constants[name] : undefined) ?? whole,
      );
