import fastifyStatic from '@fastify/static';
import { ASSETS_FOLDER } from '../../support/assets.js';
import type { App } from './types.js';

/** The folder also holds bundles that are not the site's, so each file has a route of its own. */
export const addAssets = async (app: App): Promise<void> => {
  await app.register(fastifyStatic, { root: ASSETS_FOLDER, serve: false });
  const config = { access: 'anyone' } as const;
  app.get('/assets/site.css', { config }, (_request, reply) => reply.sendFile('site.css'));
  app.get('/assets/site.js', { config }, (_request, reply) => reply.sendFile('site.js'));
};
