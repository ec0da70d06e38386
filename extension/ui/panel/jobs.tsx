import type { Views } from '#messages/ui';
import { counted } from '#shared/text/counted';
import { AgentName, count, hostOf, LongText } from '../common/text';
import type { Send } from '../common/use-view';

type JobView = Views['panel']['jobs'][number];

function Job({ job, send }: { job: JobView; send: Send }) {
  const { id, clientId, agent, title, url, state, total, done, failed = 0, skipped = 0, unknown = 0 } = job;
  const { problems = [], note } = job;
  const tally = Object.entries({ done, failed, 'may have arrived': unknown, skipped })
    .filter(([word, rows]) => rows > 0 || word === 'done')
    .map(([word, rows]) => `${count.format(rows)} ${word}`)
    .join(', ');
  const tone = failed + unknown > 0 ? 'bad' : state === 'stopped' ? 'warn' : 'good';
  return (
    <li class="padded">
      <div class="row">
        <h3>
          <bdi>{title}</bdi>
          {url && ` on ${hostOf(url)}`}
        </h3>
        {state === 'running' ? (
          <button type="button" class="link" onClick={() => send({ type: 'stop-job', clientId, id })}>
            Stop the job
          </button>
        ) : (
          <span class={`chip ${tone}`}>
            {state === 'stopped' ? 'Ended early' : tone === 'bad' ? 'Not all done' : 'Finished'}
          </span>
        )}
      </div>
      {state === 'running' && total !== undefined && (
        <progress aria-label="Rows handled" value={done + failed + skipped + unknown} max={total} />
      )}
      <p>{total === undefined ? tally : `${counted(total, 'row')}: ${tally}`}</p>
      {problems.length > 0 && (
        <details open={problems.length <= 3}>
          <summary class="toned bad">{counted(problems.length, 'row')} to check</summary>
          <ul class="small">
            {problems.map(({ row, message }) => (
              <li key={row}>
                <strong>Row {row}:</strong> <LongText text={message} />
              </li>
            ))}
          </ul>
        </details>
      )}
      {note && <p class="muted small">{note}</p>}
      <p class="muted small one-line">
        <AgentName agent={agent} /> · {id}
      </p>
    </li>
  );
}

export function Jobs({ jobs, send }: { jobs: JobView[]; send: Send }) {
  if (jobs.length === 0) return null;
  return (
    <section aria-labelledby="jobs">
      <h2 id="jobs">Jobs</h2>
      <ol class="card">
        {jobs.toReversed().map((job) => (
          <Job key={`${job.clientId} ${job.id}`} job={job} send={send} />
        ))}
      </ol>
    </section>
  );
}
