import type { VNode } from 'preact';
import type { CheckResult } from '../../../author/verify/result.js';
import { VerdictBadge } from '../../../report/html/components.js';
import { printable, printableLine, shorten } from '../../../support/text.js';
import { counted, formatDuration } from '../../../support/units.js';
import type { PackageFindings } from '../../services/problems/package-check.js';
import { Table, Tag } from '../components.js';

/** A package decides how many findings and solutions there are, and how long their texts are. */
const MAX_MESSAGES = 20;
const MAX_MESSAGE_LENGTH = 4000;
const MAX_SOLUTIONS = 200;

const CHECK_TAGS = {
  ok: { tone: 'good', text: 'Passed' },
  warning: { tone: 'warn', text: 'Warning' },
  failed: { tone: 'bad', text: 'Failed' },
  skipped: { tone: 'plain', text: 'Skipped' },
} as const;

/** A message about a package, which may quote a compiler or a test. */
export const PackageMessage = ({ text }: { text: string }): VNode => (
  <pre class="typed">{printable(shorten(text.trimEnd(), MAX_MESSAGE_LENGTH))}</pre>
);

export const PackageMessages = ({ texts }: { texts: readonly string[] }): VNode => (
  <>
    {texts.slice(0, MAX_MESSAGES).map((text) => (
      <PackageMessage text={text} />
    ))}
    {texts.length > MAX_MESSAGES && <p class="muted">And {texts.length - MAX_MESSAGES} more.</p>}
  </>
);

const Check = ({ check: { name, status, summary, findings } }: { check: CheckResult }): VNode => (
  <li>
    <Tag tone={CHECK_TAGS[status].tone}>{CHECK_TAGS[status].text}</Tag>
    <span>
      <strong>{name}</strong>: {printableLine(summary)}
    </span>
    <PackageMessages texts={findings.map(({ message }) => message)} />
  </li>
);

const Solutions = ({ solutions }: Pick<PackageFindings, 'solutions'>): VNode => (
  <details>
    <summary>{counted(solutions.length, 'example solution')}</summary>
    <Table
      label="Example solutions"
      head={
        <>
          <th>Solution</th>
          <th class="wide">Expected</th>
          <th>Verdict</th>
          <th class="number wide">Slowest test</th>
        </>
      }
    >
      {solutions.slice(0, MAX_SOLUTIONS).map(({ name, expected, verdict, slowestMs }) => (
        <tr>
          <th scope="row">{printableLine(name)}</th>
          <td class="wide">{expected.join(' or ')}</td>
          <td>
            <VerdictBadge verdict={verdict} />
          </td>
          <td class="number wide">{verdict !== 'SKIPPED' && verdict !== 'CE' && formatDuration(slowestMs)}</td>
        </tr>
      ))}
    </Table>
  </details>
);

export const Findings = ({ findings: { checks, solutions } }: { findings: PackageFindings }): VNode => (
  <>
    <ul class="card checks">
      {checks.map((check) => (
        <Check check={check} />
      ))}
    </ul>
    {solutions.length > 0 && <Solutions solutions={solutions} />}
  </>
);
