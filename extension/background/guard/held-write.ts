// Describes a write that was stopped on its way out, for the agent and for the person.
import type { Commit } from '#messages/guard';
import type { HarmlessWrite } from '#messages/prompts';
import { isId } from '#shared/policy/addresses';
import { hostOf } from '#shared/policy/hosts';
import { maskPasswordsIn } from '#shared/policy/mask';
import { retryKey, routeOf, type WriteFacts } from '#shared/policy/operations';
import { shownBody } from '#shared/policy/request-body';
import type { Ruling } from '#shared/policy/signals';
import { quote } from '#shared/snapshot/notation';
import { openDialog } from '../browser/dialogs';
import { loadOf } from '../browser/loading';
import { routeFor } from './account';
import { type Cause, keyOf } from './causes';
import { askFrameGuard } from './frame-guard';

function reasonFor(ruling: Ruling): string {
  if (ruling.kind === 'commit') return ruling.why;
  return ruling.kind === 'unknown' ? 'nothing shows that it is harmless' : 'strict mode holds every write';
}

/** `isSilent`: the step's frame is there, but did not answer. */
export async function describeWrite(
  cause: Cause,
  facts: WriteFacts,
  ruling: Ruling,
  at: number,
): Promise<{ commit: Commit; isSilent: boolean }> {
  const { page, frameId } = cause;
  const { tab } = page;
  const { method, url, operation } = facts;
  const askedAt = Date.now();
  const step = await askFrameGuard(tab, frameId, 'describeStep', { at });
  if (step) cause.keys = [...new Set([...cause.keys, keyOf(step.intent)])];
  const what = method === 'WS' ? 'a message on the socket' : method;
  const named = operation.label ? ` (${quote(operation.label, 60)})` : '';
  const commit: Commit = {
    ...(step?.commit ?? {
      url: loadOf(tab.id).committedUrl ?? url,
      subject: 'the step',
      action: 'Send a request',
      values: [],
    }),
    why: `the page answered it with ${what} ${quote(routeFor(tab, url), 80)}${named}, and ${reasonFor(ruling)}`,
    request: { method, url: maskPasswordsIn(url), operation: operation.label, body: shownBody(facts) },
    contents: retryKey(facts),
  };
  return { commit, isSilent: !step && !openDialog(tab.id) && Date.now() - askedAt > 2000 };
}

/** One answer covers the same control and route, whichever record they are used on. */
export function harmlessWriteOf({ url, action }: Commit, facts: WriteFacts): HarmlessWrite {
  const route = routeOf(facts.url).replace(/[^/]+/g, (segment) => (isId(segment) ? '*' : segment));
  const host = hostOf(url) ?? '';
  const elsewhere = hostOf(facts.url) === host ? '' : hostOf(facts.url);
  const request = [facts.operation.method, `${elsewhere}${route}`, facts.operation.label].filter(Boolean).join(' ');
  return { host, control: /^Click "(.*)"$/s.exec(action)?.[1] ?? action, request };
}
