import swagger from '@fastify/swagger';
import { createJsonSchemaTransform } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { VERSION } from '../../../support/package.js';
import { CLICS_PREFIX } from '../access.js';
import type { App } from '../types.js';
import { described } from './schemas.js';

const toJsonSchemas = createJsonSchemaTransform({
  zodToJsonConfig: {
    // Later versions may add fields, so a client that is generated from the description must accept unknown ones.
    override: ({ jsonSchema }) => {
      if (jsonSchema.additionalProperties === false) {
        delete jsonSchema.additionalProperties;
      }
    },
  },
});

/** Adds what Zod cannot state: a body that is a zip, and a reply with no body. */
const describeRoute: typeof toJsonSchemas = (route) => {
  const { url, schema } = toJsonSchemas(route);
  const responses = schema.response as Record<string, unknown> | undefined;
  return {
    url,
    schema: {
      ...schema,
      ...(route.route.config?.hasLargeBody && {
        consumes: ['application/zip'],
        body: { type: 'string', format: 'binary' },
      }),
      ...(responses?.[204] !== undefined && { response: { ...responses, 204: { type: 'null', description: 'Done' } } }),
    },
  };
};

/** Describes the routes under /api/ that are added after this call. */
export const addOpenApi = async (app: App): Promise<void> => {
  await app.register(swagger, {
    openapi: {
      info: {
        title: 'Assize',
        version: VERSION,
        description: `The ICPC Contest API, at ${CLICS_PREFIX}, has a specification of its own.`,
      },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{ token: [] }],
    },
    transform: (route) =>
      route.url.startsWith('/api/') && !route.url.startsWith(CLICS_PREFIX)
        ? describeRoute(route)
        : { url: route.url, schema: { hide: true } },
  });
  app.get(
    '/api/openapi.json',
    {
      config: { access: 'anyone' },
      schema: { summary: 'This description', security: [], response: { 200: described(z.unknown(), 'OpenAPI 3.0') } },
    },
    () => app.swagger(),
  );
};
