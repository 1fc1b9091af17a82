import type { FastifyReply } from 'fastify';
import { AssizeError } from '../../../../support/errors.js';
import { writeBackup } from '../../../services/backup/backup.js';
import type { Site } from '../../../services/site.js';
import { BackupPage } from '../../../views/organiser/backup.js';
import type { App } from '../../types.js';
import { pageContext, sendPage } from '../send.js';
import { sendDownload } from './send-download.js';

export const addBackupPages = (app: App, site: Site): void => {
  const sendBackupPage = (reply: FastifyReply, error?: string): FastifyReply =>
    sendPage(reply, <BackupPage context={pageContext(site, reply)} error={error} />);

  app.get('/organiser/backup', (_request, reply) => sendBackupPage(reply));

  app.post('/organiser/backup', async (_request, reply) => {
    const time = new Date().toISOString().slice(0, 16).replace(/[T:]/g, '-');
    try {
      return await sendDownload(site, reply, {
        name: `assize-backup-${time}.zip`,
        what: 'a backup',
        write: (options) => writeBackup(site.dataFolder, { kind: 'download', ...options }),
      });
    } catch (error) {
      if (error instanceof AssizeError) {
        return sendBackupPage(reply.code(error.fault === 'usage' ? 409 : 500), error.message);
      }
      throw error;
    }
  });
};
