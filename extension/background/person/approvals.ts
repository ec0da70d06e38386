import type { Approval } from '#messages/ui';
import type { Call } from '../clients/call';
import { askPerson } from './requests';
import { checkRunning } from './turn';

/** By the time this says `always`, the site's rule is stored. */
export async function askApproval(
  call: Call,
  approval: Omit<Approval, 'kind'> & { /** Stands for values that are masked or not shown. */ fingerprint?: string },
): Promise<'once' | 'always' | 'no' | 'pending'> {
  const { url, action, values, repeatNote, fingerprint } = approval;
  const answer = await askPerson(call, {
    prompt: { kind: 'approval', url, action, values, repeatNote },
    topic: JSON.stringify(['approval', url, action]),
    detail: JSON.stringify([values, fingerprint]),
  });
  if (!answer) return 'pending';
  if (answer.choice === 'no') return 'no';
  await checkRunning(call);
  return answer.choice === 'yes' ? 'once' : 'always';
}
