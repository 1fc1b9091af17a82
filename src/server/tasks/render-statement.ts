import { type RenderRequest, renderStatement } from '../../statement/render.js';
import { defineTask } from './process/child.js';

await defineTask((request: RenderRequest) =>
  renderStatement(request).catch((error: unknown) => {
    throw error instanceof RangeError ? new Error('it is nested too deeply, or a macro in it calls itself') : error;
  }),
);
