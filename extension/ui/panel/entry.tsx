// A line of the timeline or the Sent view, which opens to show the whole of it.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { routeOf } from '#messages/timeline';
import type { Write } from '#shared/protocol/results';
import { Icon } from '../common/icons';
import { type Rating, rateWrite } from './outcome-words';

interface Props {
  rating: Rating;
  summary: ComponentChildren;
  children: ComponentChildren;
}

export function Entry({ rating: { tone, icon, label }, summary, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <details class="entry" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <span class={`result ${tone}`} role="img" aria-label={label}>
            <Icon name={icon} />
          </span>
          {summary}
        </summary>
        {isOpen && children}
      </details>
    </li>
  );
}

export function Writes({ writes }: { writes: Write[] }) {
  if (writes.length === 0) return null;
  return (
    <ul class="small">
      {writes.map((write, index) => (
        <li key={index}>
          <code>{routeOf(write)}</code> <span class={`toned ${rateWrite(write).tone}`}>{rateWrite(write).label}</span>
        </li>
      ))}
    </ul>
  );
}

export function PageSays({ lines }: { lines: string[] }) {
  return (
    <>
      {lines.map((line, index) => (
        <p key={index} class="small">
          The page says: <bdi>{line}</bdi>
        </p>
      ))}
    </>
  );
}
