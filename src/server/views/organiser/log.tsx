import type { VNode } from 'preact';
import { counted } from '../../../support/units.js';
import type { LogEntry } from '../../db/audit.js';
import type { Page } from '../../db/paging.js';
import { Empty, Heading, Table, Time } from '../components.js';
import type { PageProps } from '../context.js';
import { Field } from '../forms.js';
import { PageLinks } from '../page-links.js';
import { SearchForm } from '../search-form.js';
import { OrganiserLayout } from './layout.js';

interface LogProps extends PageProps {
  page: Page<LogEntry>;
  organisers: readonly { id: number; name: string }[];
  query: { organiser?: number | undefined; q: string };
}

export const LogPage = ({ context, page, organisers, query }: LogProps): VNode => (
  <OrganiserLayout context={context} title="Log" bundles={['site-accounts.css']}>
    <Heading title="Log" detail={counted(page.total, 'action')} />
    <SearchForm path={context.path} label="Action contains" text={query.q}>
      <Field label="Organiser">
        <select name="organiser">
          <option value="">All</option>
          {organisers.map(({ id, name }) => (
            <option value={id} selected={id === query.organiser}>
              {name}
            </option>
          ))}
        </select>
      </Field>
    </SearchForm>
    {page.total === 0 ? (
      <Empty>No action is found. The log lists what organisers change or download on the site.</Empty>
    ) : (
      <Table
        label="Actions, the latest first"
        head={
          <>
            <th>When</th>
            <th>Organiser</th>
            <th>Action</th>
          </>
        }
      >
        {page.rows.map(({ createdAt, organiser, action }) => (
          <tr class="log">
            <td>
              <Time at={createdAt} />
            </td>
            <td>{organiser}</td>
            <td class="typed">{action}</td>
          </tr>
        ))}
      </Table>
    )}
    <PageLinks page={page} path={context.path} query={query} />
  </OrganiserLayout>
);
