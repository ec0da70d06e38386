import { useState } from 'preact/hooks';
import { SENT_VERSION, type SentEntry } from '#messages/sent';
import { counted } from '#shared/text/counted';
import { CommitValues } from '../common/commit-values';
import { hostOf, LongText, Problem } from '../common/text';
import { useView } from '../common/use-view';
import { Entry, PageSays, Writes } from './entry';
import { rateWrites } from './outcome-words';

const AT_ONCE = 100;
const KEEP_FILE_MS = 60_000;

const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function download(entries: SentEntry[]): void {
  const dated = entries.map((entry) => ({ ...entry, at: new Date(entry.at).toISOString() }));
  const json = JSON.stringify({ version: SENT_VERSION, entries: dated }, null, 2);
  const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'pillion-sent.json' }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

function Commit({ entry }: { entry: SentEntry }) {
  const { action, url, at, client, wasAsked, writes, total, destination, valuesLeftOut, validation = [] } = entry;
  const rating = rateWrites(writes, validation);
  const summary = (
    <>
      <span class="title">
        <bdi>{action}</bdi> on {hostOf(url)}
      </span>
      <span class="small">
        {total && <bdi>{total.value} · </bdi>}
        <span class={`toned ${rating.tone}`}>{rating.label}</span>
      </span>
      <time class="muted small">{calendar.format(at)}</time>
    </>
  );
  return (
    <Entry rating={rating} summary={summary}>
      <div class="whole small">
        <p class="muted">
          By <bdi>{client}</bdi>. {wasAsked ? 'You approved it.' : 'A rule or flag let it go without asking you.'}
        </p>
        <p>
          <LongText text={destination && hostOf(destination) !== hostOf(url) ? `${url} → ${destination}` : url} />
        </p>
        <Writes writes={writes} />
        <PageSays lines={validation} />
        {valuesLeftOut && <p class="muted">{counted(valuesLeftOut, 'more value')} did not fit this record.</p>}
      </div>
      <CommitValues commit={entry} />
    </Entry>
  );
}

export function Sent() {
  const { view, problem, send } = useView('sent');
  const [shown, setShown] = useState(AT_ONCE);
  const [isClearing, setClearing] = useState(false);
  if (!view) return <Problem text={problem} />;
  const { entries } = view;
  const clear = () => {
    send({ type: 'clear-sent' });
    setClearing(false);
  };
  return (
    <section aria-labelledby="sent">
      <div class="row">
        <h2 id="sent">What agents have sent</h2>
        {entries.length > 0 && (
          <>
            <button type="button" onClick={() => download(entries)}>
              Export
            </button>
            <button type="button" aria-expanded={isClearing} onClick={() => setClearing(!isClearing)}>
              {isClearing ? 'Keep' : 'Clear'}
            </button>
          </>
        )}
      </div>
      <Problem text={problem} />
      {isClearing && (
        <div class="notice warn asking">
          <p>Delete this list for good? What was sent stays sent.</p>
          <button type="button" class="stop" onClick={clear}>
            Delete
          </button>
        </div>
      )}
      {entries.length === 0 ? (
        <p class="empty">Whatever an agent submits, pays or deletes is listed here, with the site’s answer.</p>
      ) : (
        <ol class="card">
          {entries.slice(0, shown).map((entry) => (
            <Commit key={entry.id} entry={entry} />
          ))}
        </ol>
      )}
      {entries.length > shown && (
        <button type="button" onClick={() => setShown(shown + AT_ONCE)}>
          Show older ones
        </button>
      )}
      <p class="muted small">The latest 1,000 are kept in this browser profile, with passwords and secrets masked.</p>
    </section>
  );
}
