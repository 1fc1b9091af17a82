import { readdirSync } from 'node:fs';
import fastifyStatic from '@fastify/static';
import { ASSETS_FOLDER } from '../../support/assets.js';
import { idParams } from './fields.js';
import type { App } from './types.js';

/** The folder also holds bundles that are not the site's. The names of the site's start with "site". */
export const addAssets = async (app: App): Promise<void> => {
  await app.register(fastifyStatic, { root: ASSETS_FOLDER, serve: false });
  const names = new Set(readdirSync(ASSETS_FOLDER).filter((name) => name.startsWith('site')));
  app.get('/assets/:id', { config: { access: 'anyone' }, schema: { params: idParams } }, ({ params }, reply) =>
    names.has(params.id) ? reply.sendFile(params.id) : reply.callNotFound(),
  );
};
