import type { VNode } from 'preact';
import { Heading, Notice } from '../components.js';
import type { PageProps } from '../context.js';
import { PostButton } from '../forms.js';
import { OrganiserLayout } from './layout.js';

export const BackupPage = ({ context, error }: PageProps & { error?: string | undefined }): VNode => (
  <OrganiserLayout context={context} title="Backup">
    <Heading title="Backup" detail="The whole site at one moment, in one file. The site goes on running meanwhile.">
      <PostButton context={context} to="/organiser/backup" kind="primary">
        Download a backup
      </PostButton>
    </Heading>
    {error && <Notice kind="error">{error}</Notice>}
    <section class="card">
      <h2>What it holds</h2>
      <p>
        Accounts, contests, submissions with their sources and results, clarifications, the log and uploaded problems.
        Keep it private: it has the secret tests and the hashes of all passwords.
      </p>
      <p>
        It does not hold the problems that the server was given with <code>--problem</code>, nor its config file.
      </p>
      <h2>On the server</h2>
      <p>
        <code>assize backup FILE --data DIR</code> makes the same file, and suits a nightly job.
      </p>
      <p>
        <code>assize restore FILE --data NEW-DIR</code> checks a backup and makes a new site of it. It never overwrites
        a site.
      </p>
    </section>
  </OrganiserLayout>
);
