import { useState } from 'preact/hooks';
import type { AgentLabel } from '#messages/timeline';

const FOLDED = { characters: 240, lines: 4 };

export const count = new Intl.NumberFormat('en');

export function hostOf(url: string): string {
  return URL.canParse(url) ? new URL(url).host : url;
}

export function Problem({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <p class="notice bad" role="alert">
      {text}
    </p>
  );
}

export function AgentName({ agent }: { agent: AgentLabel }) {
  return <bdi class={`agent-name ${agent.colour}`}>{agent.name}</bdi>;
}

/** Text from a page or an agent. A long one starts folded, and opens whole. */
export function LongText({ text }: { text: string }) {
  const [isOpen, setOpen] = useState(false);
  const start = text.slice(0, FOLDED.characters).split('\n').slice(0, FOLDED.lines).join('\n').toWellFormed();
  if (start.length === text.length) return <bdi class="page-text">{text}</bdi>;
  return (
    <>
      <bdi class="page-text">{isOpen ? text : `${start}…`}</bdi>{' '}
      <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? 'Show less' : `Show all ${count.format(text.length)} characters`}
      </button>
    </>
  );
}
