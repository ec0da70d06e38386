// The person's one yes to a job. It covers the rows that they were shown, with those steps, on that site, once each.
import type { Commit } from '#messages/guard';
import { hostOf } from '#shared/policy/hosts';
import { MASK } from '#shared/policy/mask';
import { PillionError } from '#shared/protocol/errors';
import type { InputOf } from '#shared/protocol/operation';
import { rowsToAllow, type runRow } from '#shared/protocol/rows';
import type { Call } from '../../clients/call';
import type { Client } from '../../clients/client';
import { ownedState } from '../../clients/owner';
import { askJob } from '../../person/approvals';
import { runStateChanged, runState } from '../../person/run-state';

const PRIVATE_COLUMN = /passw|pwd|secret/i;

type RowInput = InputOf<typeof runRow>;

interface Grant {
  host: string | undefined;
  /** The steps and the names of the columns. */
  template: string;
  /** By row number, the cells. */
  rows: Map<number, string>;
  /** The latest commit. Any other must come after it, or follow it up in the same call. */
  latest?: { row: number; step: number; call: Call };
}

/** By the job's key. They are kept in memory only, so a restarted worker asks again. */
const grantsOf = ownedState((client: Client) => {
  const grants = new Map<string, Grant>();
  runStateChanged.on(() => void runState().then((state) => state === 'stopped' && grants.clear()), client.ended);
  return grants;
});

const templateOf = ({ steps, columns }: RowInput) => JSON.stringify([steps, columns]);

export function endGrant(client: Client, key: string): void {
  grantsOf(client).delete(key);
}

async function askForGrant(call: Call, input: RowInput, url: string): Promise<Grant> {
  const { steps, columns } = input;
  const { source, rows } = rowsToAllow.parse(await call.askJob('rows'));
  const isPrivate = columns.map((name) => PRIVATE_COLUMN.test(name));
  const shown = rows.map(({ cells }) => cells.map((cell, index) => (cell && isPrivate[index] ? MASK : cell)));
  const decision = await askJob(call, {
    url,
    steps,
    columns,
    rows: shown,
    rowNumbers: rows.map(({ row }) => row),
    source,
  });
  if (decision === 'no') {
    throw new PillionError('denied', 'The person said no to these rows. Ask them what they want instead.');
  }
  if (decision === 'pending') {
    throw new PillionError(
      'pending',
      "The person has not answered in Pillion's window. Tell them, and repeat the call.",
    );
  }
  const allowed = rows.map(({ row, cells }) => [row, JSON.stringify(cells)] as const);
  return { host: hostOf(url), template: templateOf(input), rows: new Map(allowed) };
}

/** Gives false for a commit that the grant does not cover, which the person is then asked about by itself. */
export async function isGranted(call: Call, input: RowInput, step: number, { url }: Pick<Commit, 'url'>) {
  if (!input.job) return false;
  const { key, row } = input.job;
  const grants = grantsOf(call.client);
  const grant = grants.get(key) ?? (await askForGrant(call, input, url));
  grants.set(key, grant);
  const { latest } = grant;
  const isLater = !latest || latest.call === call || row > latest.row || (row === latest.row && step > latest.step);
  const isShown = grant.template === templateOf(input) && grant.rows.get(row) === JSON.stringify(input.cells);
  if (!isLater || !isShown || hostOf(url) !== grant.host) return false;
  grant.latest = { row, step, call };
  return true;
}

export function hasGrant(client: Client, key: string | undefined): boolean {
  return grantsOf(client).has(key ?? '');
}
