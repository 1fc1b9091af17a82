import type { VNode } from 'preact';
import type { Hack, HackChange, Hacking, VerdictAndScore } from '../../model/grade-results.js';
import { printable, printableLine } from '../../support/text.js';
import { formatScore } from '../scores.js';
import { allHacks, describeDoubt, describeInferred, findFailedHack, summarizeHacking } from '../terminal/hacks.js';
import { ExcerptView, VerdictBadge } from './components.js';

const anchorOf = (hacking: Hacking, hack: Hack): string => `hack-${allHacks(hacking).indexOf(hack) + 1}`;

const OutcomeCell = ({ verdict, score }: VerdictAndScore): VNode => (
  <td>
    <VerdictBadge verdict={verdict} /> {formatScore(score)}
  </td>
);

const ChangeRow = ({ hacking, change }: { hacking: Hacking; change: HackChange }): VNode => {
  const hack = findFailedHack(hacking, change);
  return (
    <tr>
      {[change.contestant, change.problem, change.file].map((text) => (
        <td>{printableLine(text)}</td>
      ))}
      <OutcomeCell {...change.before} />
      <OutcomeCell {...change.after} />
      <td>{hack ? <a href={`#${anchorOf(hacking, hack)}`}>{printableLine(hack.name)}</a> : 'No hack'}</td>
    </tr>
  );
};

const HackCard = ({ hack, id }: { hack: Hack; id: string }): VNode => (
  <article class="card" id={id}>
    <h3>{printableLine(`${hack.problem}: ${hack.name}`)}</h3>
    <p class="muted">
      {printableLine(
        `Found in ${hack.foundIn.file}, by ${hack.foundIn.contestant}. Groups: ${hack.groups.join(', ') || 'none'}. Saved as ${hack.inputFile}.`,
      )}
    </p>
    {hack.checkedBy === 'guess' && <p>{printableLine(describeDoubt(hack))}</p>}
    <div class="failure">
      <ExcerptView title="Input" view={hack.input} />
      <ExcerptView title="Expected" view={hack.answer} tone="AC" />
    </div>
  </article>
);

export const HacksSection = ({ hacking }: { hacking: Hacking }): VNode => (
  <section id="hacks">
    <h2>Hacks</h2>
    <p class="muted">{summarizeHacking(hacking)}</p>
    {hacking.inferred?.map((each) => (
      <div>
        <p class="muted">{printableLine(describeInferred(each))}</p>
        {each.notation !== null && <pre>{printable(each.notation)}</pre>}
      </div>
    ))}
    {hacking.changes.length > 0 && (
      <div class="card flush scroll">
        <table>
          <thead>
            <tr>
              {['Contestant', 'Problem', 'File', 'Before', 'After', 'Fails on'].map((title) => (
                <th>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {hacking.changes.map((change) => (
              <ChangeRow hacking={hacking} change={change} />
            ))}
          </tbody>
        </table>
      </div>
    )}
    {allHacks(hacking).map((hack) => (
      <HackCard hack={hack} id={anchorOf(hacking, hack)} />
    ))}
  </section>
);
