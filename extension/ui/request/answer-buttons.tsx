import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import type { Answer } from '#messages/prompts';
import { useArmed } from './use-armed';
import { useEscape } from './use-escape';

export type OnAnswer = (answer: Omit<Answer, 'picked'>) => void;

interface Props {
  yes: string;
  /** Lasting grants. Each says what it grants. */
  grants?: { choice: 'always' | 'harmless'; label: string; meaning: ComponentChildren }[];
  onAnswer: OnAnswer;
}

/** No and yes. None takes a press that began before the window could be read. */
export function AnswerButtons({ yes, grants = [], onAnswer }: Props) {
  const armed = useArmed();
  const pressedEarly = useRef(false);
  useEscape(() => onAnswer({ choice: 'no' }));

  const answering = (choice: Answer['choice']) => ({
    'aria-disabled': !armed,
    onPointerDown: () => (pressedEarly.current = !armed),
    onKeyDown: () => (pressedEarly.current = !armed),
    onClick: () => {
      if (armed && !pressedEarly.current) onAnswer({ choice });
      pressedEarly.current = false;
    },
  });

  return (
    <footer>
      <div class="answers">
        <button type="button" {...answering('no')}>
          No
        </button>
        <button type="button" class="primary" {...answering('yes')}>
          {yes}
        </button>
      </div>
      {grants.map(({ choice, label, meaning }) => (
        <div key={choice} class="grant">
          <p id={choice} class="muted small">
            {meaning}
          </p>
          <button type="button" aria-describedby={choice} {...answering(choice)}>
            {label}
          </button>
        </div>
      ))}
    </footer>
  );
}
