// Says what is wrong with the reply to one row of the route table, for one role in one phase.
import { MARKUP, mayKnow, SECRETS } from './contest.js';
import { resolved, send } from './send.js';
import { isSuccess, statusFor } from './statuses.js';

const reasonOf = ({ text }) =>
  /role="alert">(.*?)<\/|"(?:error|message)":(".*")/.exec(text)?.slice(1).join('') ?? text.slice(0, 100);

function* headerFaults({ headers, text, location }) {
  const isPdf = headers['content-type'] === 'application/pdf' && !headers['content-disposition'];
  const wanted = {
    'content-security-policy': isPdf ? /^frame-ancestors 'self'$/ : /^default-src 'none';.*frame-ancestors 'none'/,
    'x-frame-options': isPdf ? /^SAMEORIGIN$/ : /^DENY$/,
    'x-content-type-options': /^nosniff$/,
    'referrer-policy': /^same-origin$/,
    // Only the site's own assets have an ETag.
    'cache-control': headers.etag ? /./ : /^(no-store|private)/,
  };
  for (const [name, pattern] of Object.entries(wanted)) {
    if (!pattern.test(headers[name] ?? '')) {
      yield `has ${name}: ${headers[name]}`;
    }
  }
  if (!/^(\/(?![/\\])|$)/.test(location)) {
    yield `redirects to ${location}`;
  }
  if (headers['content-type']?.startsWith('text/html') && text.includes(MARKUP)) {
    yield "has a user's text as markup";
  }
}

function* secretFaults(reply, shows, { role, phase }) {
  const text = [reply.text, ...Object.values(reply.headers)].join('\n');
  for (const [secret, [pattern]] of Object.entries(SECRETS)) {
    const isAllowed = mayKnow(secret, role, phase);
    // A refusal may repeat the name that was asked for. `existenceFaults` checks that it tells no more.
    if (!isAllowed && pattern.test(text) && !(reply.status >= 400 && pattern.test(reply.sent))) {
      yield `gives away the ${secret}`;
    } else if (isAllowed && shows.includes(secret) && !pattern.test(text)) {
      yield `lacks the ${secret}`;
    }
  }
}

const SECRET_OF_NAME = { main: 'contest', zebra: 'id', yak: 'id', okapi: 'unusedProblem' };

/** What a user may not know of must be refused just like something that does not exist. */
const existenceFaults = async (row, step, reply) => {
  const { role, phase } = step;
  // From the start, the Contest API lists every team's submissions.
  const knowsSubmission = row[0].includes('/api/clics/') ? mayKnow('id', role, phase) : reply.status !== 404;
  const rename = (id, kind) => {
    const secret = SECRET_OF_NAME[id];
    const isKnown = kind === 'submissions' ? knowsSubmission : secret === undefined || mayKnow(secret, role, phase);
    return isKnown ? id : '9999';
  };
  const twin = await send(row, step, rename);
  const [real, madeUp] = [reply, twin].map(
    (one) => `${one.status} ${reasonOf(one).replace(/\b(main|zebra|yak|okapi|\d[\d-]*)\b/g, 'X')}`,
  );
  return real === madeUp ? [] : [`answers ${real}, but for a made-up name ${madeUp}`];
};

export const faultsOf = async (row, step) => {
  const [route, pattern, options = {}] = row;
  const { site, role, phase } = step;
  const isRead = route.startsWith('GET ');
  const { ok = isRead ? 200 : 303, shows = [], isLogged = !isRead, isCostly, first, after } = options;
  const expected = statusFor(pattern, role, phase);
  const works = isSuccess(expected);
  if (works && isCostly && !(role === 'organiser' && phase === 'after')) {
    return [];
  }
  await (works && first?.(step));
  const logLength = site.logLength();
  const reply = await send(row, step);
  const faults = [...headerFaults(reply), ...secretFaults(reply, works ? resolved(shows, step) : [], step)];
  if (reply.status !== (works ? resolved(ok, step) : expected)) {
    faults.unshift(`answers ${reply.status}, not ${expected}: ${reasonOf(reply)}`);
  } else if (works) {
    await after?.({ ...step, reply });
  } else if (!['nobody', 'organiser'].includes(role) && !reasonOf(reply).includes('Only an organiser')) {
    faults.push(...(await existenceFaults(row, step, reply)));
  }
  const hasLogged = site.logLength() > logLength;
  if (role === 'organiser' ? works && isLogged && !hasLogged : hasLogged) {
    faults.push(hasLogged ? 'is in the log' : 'is not in the log');
  }
  return faults.map((fault) => `${route} for ${role} ${fault}`);
};
