import type { Program } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';

/** Keeps a compiled program in the cache while the runtime is open, with any others that it starts. */
export const pinProgram = ({ pins }: Runtime, { directory, extras, guards }: Program): void =>
  pins.add([directory, ...(extras?.readable ?? [])], guards);
