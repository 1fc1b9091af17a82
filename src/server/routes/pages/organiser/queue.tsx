import type { Site } from '../../../services/site.js';
import { QueuePage } from '../../../views/organiser/queue.js';
import type { App } from '../../types.js';
import { pageContext, sendPage } from '../send.js';

/** Waits grow, and workers come and go, with no change to any submission. */
const REFRESH_MS = 3000;

export const addQueuePage = (app: App, site: Site): void => {
  const timer = setInterval(() => site.live.publish('queue'), REFRESH_MS);
  app.addHook('onClose', async () => clearInterval(timer));

  app.get('/organiser/queue', async (_, reply) => {
    const status = await site.queueStatus();
    return sendPage(reply, <QueuePage context={pageContext(site, reply)} {...status} />);
  });
};
