import { serve } from 'assize';
import { clientOf } from './site.js';

/** Stops a site from `startSite`, and starts it on the same data with only `options`. The organiser is signed in. */
export const restartSite = async (context, { close, data, accounts }, options = {}) => {
  await close();
  const warnings = [];
  const onProgress = (event) => event.type === 'warning' && warnings.push(event.message);
  const server = await serve({ data, port: 0, jobs: 1, onProgress, ...options });
  context.onTestFinished(server.close);
  const [ana, , boss] = accounts.map((account) => clientOf(server.url, account));
  await boss.signIn();
  return { ...server, data, accounts, warnings, ana, boss };
};
