// A route's schemas check requests, type its handler and make the OpenAPI description. These parts are shared.
import * as z from 'zod/mini';

export const described = <Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema =>
  schema.check(z.describe(description));

export const errorResponse = (description: string) =>
  described(z.object({ error: described(z.string(), 'What went wrong') }), description);

export const BAD_TOKEN = errorResponse('The token is missing or wrong');

export const NOT_ORGANISER = errorResponse('Only an organiser may do this');
