import {
  hasLeft,
  routeOf,
  type TimelineEntry,
  type TimelineStep,
  writesOf,
  writesOutsideCommits,
} from '#messages/timeline';
import { counted } from '#shared/text/counted';
import { Icon } from '../common/icons';
import { AgentName, count } from '../common/text';
import { Entry, PageSays, Writes } from './entry';
import { ERROR_WORDS, type Rating, rateCall, rateWrites } from './outcome-words';

const STEP_RATINGS: Record<TimelineStep['status'], Rating> = {
  done: { tone: 'good', icon: 'check', label: 'Done' },
  failed: { tone: 'bad', icon: 'cross', label: 'Failed' },
  running: { tone: 'good busy', icon: 'dot', label: 'Running' },
  not_run: { tone: '', icon: 'dot', label: 'Not run' },
};

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

/** What left the browser comes first, whatever became of the rest of the call. */
function WhatWasSent({ entry }: { entry: TimelineEntry }) {
  const others = writesOutsideCommits(entry).filter(hasLeft);
  // A commit without writes of its own may be what made the others.
  const lines = entry.commits.map(({ action, writes }) => ({
    what: action,
    writes: writes.length > 0 ? writes : others,
  }));
  if (others[0] && !lines.some(({ writes }) => writes === others))
    lines.push({
      what: others.length === 1 ? routeOf(others[0]) : counted(others.length, 'request'),
      writes: others,
    });
  return (
    <>
      {lines.map(({ what, writes }, index) => {
        const { tone, label } = rateWrites(writes, index === lines.length - 1 ? entry.validation : []);
        return (
          <span key={index} class={`toned ${tone}`}>
            <strong>{writes.some(hasLeft) ? 'Sent' : 'Went ahead'}:</strong> <bdi>{what}</bdi>. {label}.
          </span>
        );
      })}
    </>
  );
}

function Summary({ entry }: { entry: TimelineEntry }) {
  const { title, site, agent, startedAt, steps, end } = entry;
  const failed = steps.findIndex(({ status }) => status === 'failed');
  const present = steps.findIndex(({ status }) => status === 'running');
  return (
    <>
      <WhatWasSent entry={entry} />
      <span class="title">
        <bdi>{title}</bdi>
        {site && ` on ${site}`}
      </span>
      {end?.error && (
        <span class={`toned small ${rateCall(entry).tone}`}>
          {failed >= 0 && steps.length > 1 && `Step ${failed + 1} of ${steps.length}: `}
          {ERROR_WORDS[end.error]}
        </span>
      )}
      {present >= 0 && steps.length > 1 && (
        <span class="muted small">
          Step {present + 1} of {steps.length}
          <progress aria-label="Steps done" value={present} max={steps.length} />
        </span>
      )}
      <span class="row muted small">
        <span class="one-line">
          <AgentName agent={agent} />
        </span>
        <time>{clock.format(startedAt)}</time>
      </span>
    </>
  );
}

function Whole({ entry }: { entry: TimelineEntry }) {
  const { tool, subject, steps, validation, end } = entry;
  const duration = end && (end.ms < 1000 ? `${end.ms} ms` : `${(end.ms / 1000).toFixed(1)} s`);
  return (
    <div class="whole">
      {steps.length > 0 && (
        <ol class="steps">
          {steps.map(({ text, status, error }, index) => (
            <li key={index} class={STEP_RATINGS[status].tone}>
              <Icon name={STEP_RATINGS[status].icon} />
              <span>
                <bdi>{text}</bdi>{' '}
                <span class={status === 'done' ? 'unseen' : 'muted small'}>
                  {error ? ERROR_WORDS[error] : STEP_RATINGS[status].label}
                </span>
              </span>
            </li>
          ))}
        </ol>
      )}
      <Writes writes={writesOf(entry)} />
      <PageSays lines={validation} />
      <p class="muted small">
        <code>{[tool, steps.length === 0 && subject, end?.error && `→ ${end.error}`].filter(Boolean).join(' ')}</code>
        {end && end.tokens > 0 && ` · ${count.format(end.tokens)} tokens`}
        {duration && ` · ${duration}`}
      </p>
    </div>
  );
}

export function Timeline({ entries }: { entries: TimelineEntry[] }) {
  const tokens = entries.reduce((sum, { end }) => sum + (end?.tokens ?? 0), 0);
  return (
    <section aria-labelledby="timeline">
      <div class="row">
        <h2 id="timeline">Timeline</h2>
        {entries.length > 0 && (
          <p class="muted small">
            {counted(entries.length, 'call')} · about {count.format(tokens)} tokens
          </p>
        )}
      </div>
      {entries.length === 0 ? (
        <p class="empty">Each call shows here, with what it did and what it sent.</p>
      ) : (
        <ol class="card timeline">
          {entries.toReversed().map((entry) => (
            <Entry key={entry.id} rating={rateCall(entry)} summary={<Summary entry={entry} />}>
              <Whole entry={entry} />
            </Entry>
          ))}
        </ol>
      )}
    </section>
  );
}
