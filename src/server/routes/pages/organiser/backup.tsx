import { PassThrough } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { AssizeError, messageOf } from '../../../../support/errors.js';
import { writeBackup } from '../../../services/backup/backup.js';
import type { Site } from '../../../services/site.js';
import { BackupPage } from '../../../views/organiser/backup.js';
import { userOf } from '../../access.js';
import type { App } from '../../types.js';
import { asDownload, pageContext, sendPage } from '../send.js';

export const addBackupPages = (app: App, site: Site): void => {
  const sendBackupPage = (reply: FastifyReply, error?: string): FastifyReply =>
    sendPage(reply, <BackupPage context={pageContext(site, reply)} error={error} />);

  app.get('/organiser/backup', (_request, reply) => sendBackupPage(reply));

  app.post('/organiser/backup', async (request, reply) => {
    const stop = new AbortController();
    reply.raw.once('close', () => stop.abort());
    let body: PassThrough | undefined;
    const open = async (): Promise<PassThrough> => {
      await site.audit.record(userOf(request), 'Downloaded a backup');
      const time = new Date().toISOString().slice(0, 16).replace(/[T:]/g, '-');
      body = new PassThrough();
      asDownload(reply, `assize-backup-${time}.zip`, 'application/zip').send(body);
      return body;
    };
    try {
      await writeBackup(site.core.options.data, { kind: 'download', signal: stop.signal, open });
    } catch (error) {
      if (stop.signal.aborted) {
        return reply;
      }
      if (body !== undefined) {
        // The download has been cut off, so the browser reports it as failed.
        site.core.warn(`A backup failed: ${messageOf(error)}`);
      } else if (error instanceof AssizeError) {
        sendBackupPage(reply.code(error.fault === 'usage' ? 409 : 500), error.message);
      } else {
        throw error;
      }
    }
    return reply;
  });
};
