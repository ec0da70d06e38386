import { useState } from 'preact/hooks';
import type { JobApproval } from '#messages/prompts';
import { counted } from '#shared/text/counted';
import { count, LongText } from '../common/text';
import { AnswerButtons, type OnAnswer } from './answer-buttons';
import { Heading, Site } from './heading';

/** A table of ten thousand rows takes seconds to draw. */
const FIRST_ROWS = 500;

/** A column's name is marked, and needs no quotes where it is the whole value. */
function StepText({ text }: { text: string }) {
  const parts = text.replace(/“(\{\{[^{}]+\}\})”/g, '$1').split(/\{\{([^{}]+)\}\}/);
  return <>{parts.map((part, index) => (index % 2 ? <mark key={index}>{part.trim()}</mark> : part))}</>;
}

export function JobForm({ job, onAnswer }: { job: JobApproval; onAnswer: OnAnswer }) {
  const { url, steps, columns, rows, rowNumbers, source } = job;
  const [shown, setShown] = useState(FIRST_ROWS);
  const size = counted(rows.length, 'row');
  return (
    <>
      <main tabIndex={0}>
        <Heading url={url}>
          Enter {size} on <Site url={url} />?
        </Heading>
        <section class="card" aria-labelledby="steps">
          <h2 id="steps" class="action">
            For each row
          </h2>
          <ol class="job-steps">
            {steps.map((text, index) => (
              <li key={index}>
                <StepText text={text} />
              </li>
            ))}
          </ol>
        </section>
        <section class="card rows" aria-label="The rows" tabIndex={0}>
          <table>
            {source && <caption class="muted small">From {source}</caption>}
            <thead>
              <tr>
                {['Row', ...columns].map((column, index) => (
                  <th key={index} scope="col">
                    {column || <span class="unseen">Unnamed column</span>}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, shown).map((row, number) => (
                <tr key={number}>
                  <th scope="row">{rowNumbers[number]}</th>
                  {row.map((cell, index) => (
                    <td key={index}>
                      <LongText text={cell} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
        {rows.length > shown && (
          <button type="button" onClick={() => setShown(rows.length)}>
            Show the other {count.format(rows.length - shown)} rows
          </button>
        )}
        <p class="muted small">A yes covers these steps with these values only. Pause and Stop work while it runs.</p>
      </main>
      <AnswerButtons yes={`Allow ${size}`} onAnswer={onAnswer} />
    </>
  );
}
