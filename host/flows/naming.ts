// How flows are named to an agent.
import { withNotes } from '#shared/text/notes';
import type { Reply } from '#shared/protocol/calls';
import { quote } from '#shared/snapshot/notation';
import { allFlows, type Flow } from './store';

const FLOWS_NAMED = 8;

/** `"time sheet" (month, hours?)`, where `?` marks a parameter that has a default. */
export function signatureOf({ name, parameters }: Flow): string {
  const names = parameters.map((each) => `${quote(each.name, 60)}${each.default === undefined ? '' : '?'}`);
  return `"${name}"${names.length > 0 ? ` (${names.join(', ')})` : ''}`;
}

/** Adds a line that names the flows of the site on which the call has newly arrived. */
export function withSiteFlows(reply: Reply): Reply {
  const flows = allFlows().flows.filter(({ site }) => site === reply.newSite);
  const last = reply.blocks.findLast((block) => block.type === 'text');
  if (flows.length === 0 || !last) return reply;
  const rest = flows.length > FLOWS_NAMED ? ` and ${flows.length - FLOWS_NAMED} more` : '';
  last.text = withNotes(last.text, [
    `flows to run here: ${flows.slice(0, FLOWS_NAMED).map(signatureOf).join(', ')}${rest}`,
  ]);
  return reply;
}
