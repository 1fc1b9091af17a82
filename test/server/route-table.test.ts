import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { needs } from '../helpers/needs.js';
import { LEAKING, RIGHT, SECRET, startSite } from './site.js';

beforeEach((context) => needs(context, 'gcc'));

// The status for: nobody, the owner of submission 1, another contestant, the organiser. A page redirects `nobody` to sign in.
const ROUTES = {
  'GET /api/health': [200, 200, 200, 200],
  'GET /api/openapi.json': [200, 200, 200, 200],
  'GET /api/problems': [401, 200, 200, 200],
  'GET /api/problems/:id/inputs': [401, 404, 404, 404],
  'GET /api/submissions/:id': [401, 200, 404, 200],
  'POST /api/submissions': [401, 201, 201, 201],
  'GET /assets/site.css': [200, 200, 200, 200],
  'GET /assets/site.js': [200, 200, 200, 200],
  'GET /': [303, 200, 200, 200],
  'GET /sign-in': [200, 303, 303, 303],
  'POST /sign-in': [400, 400, 400, 400],
  'GET /problems/:id': [303, 200, 200, 200],
  'GET /problems/:id/inputs': [303, 404, 404, 404],
  'GET /problems/:id/statement': [303, 404, 404, 404],
  'POST /problems/:id': [303, 400, 400, 400],
  'GET /submissions': [303, 200, 200, 200],
  'GET /submissions/:id': [303, 200, 404, 200],
  'GET /scoreboard': [303, 200, 200, 200],
  'GET /organiser': [303, 403, 403, 200],
  'GET /organiser/reports/:id': [303, 403, 403, 200],
  'POST /organiser/submissions/:id/rejudge': [303, 403, 403, 303],
  'POST /organiser/problems/:id/rejudge': [303, 403, 403, 303],
  'POST /organiser/rejudge-failed': [303, 403, 403, 303],
  'POST /organiser/reveal': [303, 403, 403, 409],
  'POST /sign-out': [303, 303, 303, 303],
};

test('the table has every route', () => {
  const sources = readdirSync('src/server/routes', { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => readFileSync(join('src/server/routes', file), 'utf8'));
  const routes = [...sources.join('').matchAll(/app\.(get|post|put|patch|delete|all|route)\b[^']*'(\/[^']*)'/g)];
  expect(routes.map(([, method, path]) => `${method.toUpperCase()} ${path}`).sort()).toEqual(
    Object.keys(ROUTES).sort(),
  );
});

test('each route answers each role as it should, and shows no contestant a secret', async (context) => {
  const { nobody, ana, bob, boss } = await startSite(context);
  await Promise.all([ana, bob, boss].map((client) => client.signIn()));
  expect(await ana.judged(`${LEAKING}// anasOwnWords`)).toMatchObject({ id: 1, verdict: 'WA' });
  const statuses = {};
  for (const route of Object.keys(ROUTES)) {
    const [method, pattern] = route.split(' ');
    const path = pattern.replace(
      /(\w+)\/:id/,
      (_, kind) => `${kind}/${{ problems: 'double', submissions: 1, reports: 'json' }[kind]}`,
    );
    statuses[route] = [];
    for (const client of [nobody, ana, bob, boss]) {
      const api = () => (method === 'GET' ? client.api(path.slice(4)) : client.submit(RIGHT));
      const response = await (path.startsWith('/api/') ? api() : client[method.toLowerCase()](path));
      const text = await response.text();
      statuses[route].push(response.status);
      const isDetailed = /^GET .*(submissions|reports)\/:id/.test(route);
      expect([route, new RegExp(`${SECRET}|15308642|hidden-case`).test(text)]).toEqual([
        route,
        client === boss && isDetailed,
      ]);
      expect(client === boss || client === ana || !text.includes('anasOwnWords')).toBe(true);
      expect(response.headers.get('content-security-policy')).toContain("default-src 'none'");
      if (client === nobody && response.status === 303) {
        expect(response.headers.get('location')).toBe('/sign-in');
      }
    }
  }
  expect(statuses).toEqual(ROUTES);
  expect((await ana.get('/')).status).toBe(303);
});
