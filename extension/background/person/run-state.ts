// Pause and Stop. The state is stored, so that neither a restarted worker nor a restarted browser lifts it.
import type { RunState } from '#messages/ui';
import { PillionError } from '#shared/protocol/errors';
import { z } from '#shared/zod';
import { detachAll } from '../browser/debugger';
import { Emitter } from '../browser/emitter';
import { stored } from '../browser/stored';
import { abortAllCalls } from '../clients/registry';
import { withdrawRequests } from './requests';

const store = stored<RunState>('run-state', 1, z.enum(['running', 'paused', 'stopped']), 'running');
let current: RunState | undefined;

export const runStateChanged = new Emitter<void>();

export async function runState(): Promise<RunState> {
  if (current) return current;
  const saved = await store.read();
  current ??= saved;
  return current;
}

export async function setRunState(state: RunState): Promise<void> {
  current = state;
  if (state === 'stopped') {
    abortAllCalls(stoppedError('A step that was under way may have taken effect.'));
    withdrawRequests(() => true);
  }
  runStateChanged.emit();
  await Promise.all([store.write(state), state === 'stopped' && detachAll()]);
}

export function stoppedError(effect: string): PillionError {
  return new PillionError(
    'paused',
    `The person stopped Pillion. ${effect} Do not retry: ask them, and they can press Resume in Pillion's side panel.`,
  );
}
