// Checks a running site's ICPC Contest API against the JSON schemas in a checkout of github.com/icpc/ccs-specs.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';

const [checkout, site, name] = process.argv.slice(2);
const password = process.env.ASSIZE_PASSWORD;
if (name === undefined || password === undefined) {
  console.error('Usage: ASSIZE_PASSWORD=... node scripts/check-contest-api.js CHECKOUT SITE_URL NAME');
  process.exit(2);
}

// The schemas have keywords of their own, and want times that are multiples of 0.001.
const ajv = new Ajv({ strict: false, multipleOfPrecision: 6 });
const folder = join(checkout, 'json-schema');
for (const file of readdirSync(folder)) {
  ajv.addSchema(JSON.parse(readFileSync(join(folder, file), 'utf8')), file);
}

let checked = 0;
let failed = 0;

const check = (where, schema, value) => {
  checked++;
  if (!ajv.validate(`${schema}.json`, value)) {
    failed++;
    console.error(`${where}: ${ajv.errorsText()}`);
  }
  return value;
};

const fetchText = async (path) => {
  const authorization = `Basic ${Buffer.from(`${name}:${password}`).toString('base64')}`;
  const response = await fetch(`${site.replace(/\/$/, '')}/api/clics/${path}`, { headers: { authorization } });
  if (!response.ok) {
    console.error(`${path}: ${response.status} ${await response.text()}`);
    process.exit(1);
  }
  return response.text();
};

const checkReply = async (path, schema) => check(path || '/', schema, JSON.parse(await fetchText(path)));

const singularOf = (type) => type.replace(/s$/, '');

const checkFeed = async (path) => {
  const lines = (await fetchText(`${path}?stream=false`)).split('\n').filter((line) => line !== '');
  for (const [index, line] of lines.entries()) {
    const where = `${path}, line ${index + 1}`;
    const { type, data } = check(where, 'event-feed', JSON.parse(line));
    // The feed's schema takes data of any type.
    if (data !== null) {
      check(where, singularOf(type), data);
    }
  }
};

await checkReply('', 'api_information');
for (const { id } of await checkReply('contests', 'contests')) {
  const base = `contests/${id}`;
  await checkReply(`${base}/account`, 'account');
  for (const { type } of (await checkReply(`${base}/access`, 'access')).endpoints) {
    if (type === 'event-feed') {
      await checkFeed(`${base}/${type}`);
    } else {
      const reply = await checkReply(type === 'contest' ? base : `${base}/${type}`, type);
      if (Array.isArray(reply) && reply.length > 0) {
        await checkReply(`${base}/${type}/${reply[0].id}`, singularOf(type));
      }
    }
  }
}
console.log(`Checked ${checked} replies and events: ${failed} wrong.`);
process.exitCode = failed === 0 ? 0 : 1;
