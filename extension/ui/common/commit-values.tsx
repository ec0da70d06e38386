// What goes with a commit, as the question and the Sent view both show it.
import { useState } from 'preact/hooks';
import type { CommitDetails, ShownValue } from '#messages/prompts';
import { counted } from '#shared/text/counted';
import { LongText } from './text';

/** No more than this many untouched values stand unfolded. */
const FEW = 8;

const orEmpty = (text: string) => (text ? <LongText text={text} /> : <em>empty</em>);

export function ValueList({ values }: { values: ShownValue[] }) {
  if (values.length === 0) return null;
  return (
    <dl>
      {values.map(({ label, value, was }, index) => (
        <div key={index}>
          <dt>{label ? <LongText text={label} /> : <em>Unnamed field</em>}</dt>
          <dd>
            <div class={was === undefined ? '' : 'changed'}>{orEmpty(value)}</div>
            {was && <div class="was">was {orEmpty(was)}</div>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Drawn only once it is opened, since a form can have thousands. */
function FoldedValues({ values, noun }: { values: ShownValue[]; noun: string }) {
  const [isOpen, setOpen] = useState(false);
  if (values.length === 0) return null;
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{counted(values.length, noun)}</summary>
      {isOpen && <ValueList values={values} />}
    </details>
  );
}

export function CommitValues({ commit }: { commit: Omit<CommitDetails, 'control'> }) {
  const { values, context, total, request } = commit;
  const changes = values.filter(({ was }) => was !== undefined);
  const others = values.filter(({ was }) => was === undefined);
  const unfolded = others.length <= FEW ? others.length : changes.length > 0 ? 0 : FEW;
  const requestLines = request && [
    { label: 'Request', value: [request.method, request.url, request.operation].filter(Boolean).join(' ') },
    ...(request.body ? [{ label: 'Its data', value: request.body }] : []),
  ];
  return (
    <div class="values">
      <ValueList values={[...(total ? [{ ...total, was: '' }] : []), ...(context ? [context] : [])]} />
      {changes.length > 0 && <h3>Changed</h3>}
      <ValueList values={changes} />
      {unfolded > 0 && changes.length > 0 && <h3>Not changed</h3>}
      <ValueList values={others.slice(0, unfolded)} />
      <FoldedValues values={others.slice(unfolded)} noun={unfolded > 0 ? 'more value' : 'unchanged value'} />
      <ValueList values={requestLines ?? []} />
    </div>
  );
}
