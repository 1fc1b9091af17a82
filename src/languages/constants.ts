import type { Constants } from '../model/program.js';

/** A name that is not a constant's stays, since `{{x}}` is also ordinary code. */
export const fillConstants = (text: string, constants: Constants | undefined): string =>
  constants === undefined
    ? text
    : text.replace(
        /\{\{([\w.]+)\}\}/g,
        (whole, name: string) => (Object.hasOwn(constants, name) ? constants[name] : undefined) ?? whole,
      );

/** Fills constants, as UTF-8, into a file in any encoding that extends ASCII. Its other bytes stay as they are. */
export const fillConstantsInBytes = (bytes: Buffer, constants: Constants): Buffer => {
  const asBytes = Object.entries(constants).map(([name, value]) => [name, Buffer.from(value).toString('latin1')]);
  return Buffer.from(fillConstants(bytes.toString('latin1'), Object.fromEntries(asBytes)), 'latin1');
};
