import type { VNode } from 'preact';
import { Heading, Notice } from '../components.js';
import type { PageProps } from '../context.js';
import { Choice, Field, PostForm } from '../forms.js';
import { ACCOUNTS_PATH, AccountsLayout } from './accounts-layout.js';

/** What was typed in a form that was refused, and why. */
export interface RefusedAccounts {
  error?: string;
  name?: string;
  role?: string;
  text?: string;
  encoding?: string;
}

export const AddAccountsPage = ({ context, error, name, role, text, encoding }: PageProps & RefusedAccounts): VNode => (
  <AccountsLayout context={context} title="Add accounts">
    <Heading title="Add accounts" detail="Each gets a random password, on a slip that you can print." />
    {error && <Notice kind="error">{error}</Notice>}
    <div class="halves">
      <PostForm context={context} to={`${ACCOUNTS_PATH}/import`} class="card" hasFiles>
        <h2>A class</h2>
        <p class="muted">
          One name on each line, or a table with a column headed “name”, and maybe “password” and “role”. You see the
          names before anything is added.
        </p>
        <Field label="A CSV file" help="Exports of Canvas, Moodle, Blackboard and the like are read as they are.">
          <input type="file" name="file" accept=".csv,.tsv,.txt" />
        </Field>
        <Field label="The file's encoding" help="Only if the names come out wrong, like gbk or windows-1250.">
          <input name="encoding" value={encoding} maxLength={40} />
        </Field>
        <Field label="Or paste the list">
          <textarea name="text" rows={8} spellcheck={false} value={text} />
        </Field>
        <button type="submit" class="primary">
          Read the list
        </button>
      </PostForm>
      <PostForm context={context} to={`${ACCOUNTS_PATH}/new`} class="card">
        <h2>One person</h2>
        <Field label="Name" help="What they sign in with, and what scoreboards show.">
          <input name="name" value={name} maxLength={80} autocomplete="off" required />
        </Field>
        <Choice
          type="checkbox"
          name="role"
          value="organiser"
          checked={role === 'organiser'}
          label="Organiser"
          help="Sees and can change everything, and is not ranked."
        />
        <button type="submit">Add the account</button>
      </PostForm>
    </div>
  </AccountsLayout>
);
