import helmet from '@fastify/helmet';
import type { App } from './types.js';

export const addSecurityHeaders = async (app: App): Promise<void> => {
  await app.register(helmet, {
    // Only the style sheet and the script that carry the response's nonces may load.
    enableCSPNonces: true,
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'none'"],
        baseUri: ["'none'"],
        frameAncestors: ["'none'"],
        connectSrc: ["'self'"],
        formAction: ["'self'"],
      },
    },
    xFrameOptions: { action: 'deny' },
    // With Helmet's `no-referrer`, browsers send forms with `Origin: null`, which the origin check refuses.
    referrerPolicy: { policy: 'same-origin' },
    // The server speaks plain HTTP. Whether a whole domain needs TLS is for its proxy to say.
    strictTransportSecurity: false,
  });
  app.addHook('onRequest', async (_request, reply) => {
    reply.header('cache-control', 'no-store');
  });
};
