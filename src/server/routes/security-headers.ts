import helmet from '@fastify/helmet';
import type { FastifyReply } from 'fastify';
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
        imgSrc: ["'self'", 'data:'],
        fontSrc: ["'self'"],
        // For a statement in PDF. No page of the site lets itself be framed.
        frameSrc: ["'self'"],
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

/** For a file from a package. Even opened by itself, as an SVG can be, it runs no script and loads nothing. */
export const asInertFile = (reply: FastifyReply): FastifyReply =>
  reply.header(
    'content-security-policy',
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; frame-ancestors 'none'; sandbox",
  );

/** Browsers refuse to start their PDF viewer under a stricter policy. The viewer has no access to the site's pages. */
export const asEmbeddedPdf = (reply: FastifyReply): FastifyReply =>
  reply
    .type('application/pdf')
    .header('content-security-policy', "frame-ancestors 'self'")
    .header('x-frame-options', 'SAMEORIGIN');
