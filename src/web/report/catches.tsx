import type { ComponentChild, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { TestVerdict } from '../../model/result.js';
import { isFailure } from '../../model/verdicts.js';
import type { SubmissionSummary } from '../../report/html/page-data.js';
import { VERDICT_LETTERS } from '../../report/verdict-labels.js';
import { Paged, SubmissionLink, Table } from './components.js';
import { verdictOnTest } from './data.js';

const PAGE_SIZE = 6;

/** Tests that exactly the same submissions failed. */
interface Catch {
  testNames: string[];
  caught: SubmissionSummary[];
}

/** A judge error says nothing about the program. */
const isProgramFailure = (verdict: TestVerdict): boolean => isFailure({ verdict }) && verdict !== 'JE';

const listCatches = (testNames: string[], submissions: SubmissionSummary[]): Catch[] => {
  const catches = new Map<string, Catch>();
  for (const [index, name] of testNames.entries()) {
    const caught = submissions.filter((submission) => isProgramFailure(verdictOnTest(submission, index)));
    const key = caught.map(({ id }) => id).join();
    const group = catches.get(key) ?? { testNames: [], caught };
    group.testNames.push(name);
    catches.set(key, group);
  }
  return [...catches.values()].sort((a, b) => b.caught.length - a.caught.length);
};

/** The first `limit` items, and a button that shows the rest. */
const ListCell = ({ items, limit }: { items: ComponentChild[]; limit: number }): VNode => {
  const [isExpanded, setExpanded] = useState(false);
  const cell = useRef<HTMLTableCellElement>(null);
  const shown = isExpanded ? items : items.slice(0, limit);
  const expand = (): void => {
    setExpanded(true);
    // The button is about to go, and would take the keyboard's focus with it.
    cell.current?.focus();
  };
  return (
    <td ref={cell} tabIndex={items.length > limit ? -1 : undefined}>
      {shown.flatMap((item, index) => (index === 0 ? [item] : [', ', item]))}
      {shown.length < items.length && (
        <>
          {' '}
          <button type="button" class="more" onClick={expand}>
            {`+${items.length - shown.length} more`}
          </button>
        </>
      )}
    </td>
  );
};

const Row = ({ testNames, caught, showsAll }: Catch & { showsAll: boolean }): VNode => (
  <tr>
    <ListCell items={testNames} limit={showsAll ? Infinity : 1} />
    <td class="number">{caught.length}</td>
    <ListCell
      items={caught.map((submission) => <SubmissionLink submission={submission} />)}
      limit={showsAll ? Infinity : 3}
    />
  </tr>
);

interface Props {
  testNames: string[];
  /** Those that were run on these tests. */
  submissions: SubmissionSummary[];
  showsAll: boolean;
}

/** Which tests caught whom. */
export const Catches = ({ testNames, submissions, showsAll }: Props): VNode => {
  const catches = listCatches(testNames, submissions);
  const rows = catches.filter(({ caught }) => caught.length > 0);
  if (rows.length === 0) {
    return <p class="muted">No test caught any of these submissions.</p>;
  }
  const passedByAll = catches.find(({ caught }) => caught.length === 0)?.testNames ?? [];
  const hasSkipped = submissions.some(({ letters }) => letters.includes(VERDICT_LETTERS.SKIPPED));
  return (
    <>
      <Paged items={rows} pageSize={showsAll ? rows.length : PAGE_SIZE}>
        {(page) => (
          <Table
            head={
              <>
                <th>Tests</th>
                <th class="number">Caught</th>
                <th>Whom</th>
              </>
            }
          >
            {page.map((row) => (
              <Row {...row} showsAll={showsAll} />
            ))}
          </Table>
        )}
      </Paged>
      <p class="muted">
        {passedByAll.length} of {testNames.length} tests caught nobody.
        {hasSkipped && ' Some were skipped after a failure, and had no chance to.'}
      </p>
    </>
  );
};
