// Whether a commit may go ahead: by the mode, by `allowSubmit`, and in `ask` by the person.
import type { Commit } from '#messages/guard';
import type { HarmlessWrite } from '#messages/prompts';
import { hostOf } from '#shared/policy/hosts';
import { asksPerson, type SitePolicy, stricter } from '#shared/policy/site-policy';
import { PillionError } from '#shared/protocol/errors';
import type { GuardMode } from '#shared/protocol/settings';
import type { Call } from '../clients/call';
import type { Page } from '../clients/page';
import { askApproval } from '../person/approvals';
import { recordSent, type SentRecord } from '../person/sent';
import { fingerprintOf, recordCommit, repeatNoteFor } from './repeats';

interface PermissionRequest {
  commit: Commit;
  /** The page around the commit's frame. The stricter of the two sites decides. */
  pageUrl: string;
  /** The commit as it stands now, for after the person has answered. */
  reread: () => Promise<Commit | undefined>;
  /** Offered to the person, for a write that is held only for want of evidence. */
  harmless?: HarmlessWrite;
  /** That of the step which made it, if that is not the running one. */
  allowSubmit?: boolean;
}

export function modeAcross(policy: SitePolicy, ...urls: string[]): GuardMode {
  const sites = urls.filter((url) => hostOf(url) !== undefined);
  return sites.length > 0 ? sites.map((url) => policy.modeFor(url)).reduce(stricter) : policy.modeFor('');
}

export function readOnlyError(what: string): PillionError {
  return new PillionError(
    'not_allowed',
    `${what}, and this site is read-only. Nothing was sent. Only the person can change that, with --guard or the rules in Pillion's side panel.`,
  );
}

export function heldError(
  call: Call,
  { subject, why, request }: Pick<Commit, 'subject' | 'why' | 'request'>,
  repeatNote?: string,
): PillionError {
  const how = call.tool === 'navigate' || call.tool === 'tabs' ? "use act's navigate step" : 'repeat it';
  const sentences = [
    `${subject}: ${why}. ${request ? 'That write waits, unsent; any other step drops it.' : 'Nothing was sent.'}`,
    repeatNote,
    `If the person wants this, ${request ? 'resume, or repeat the step,' : how} with allowSubmit: true.`,
  ];
  return new PillionError('held', sentences.filter(Boolean).join(' '));
}

async function askPerson(
  page: Page,
  commit: Commit,
  url: string,
  options: Parameters<typeof askApproval>[2],
): Promise<void> {
  const answer = await askApproval(page, { ...commit, url }, options);
  if (answer === 'no')
    throw new PillionError(
      'denied',
      `The person said no to ${commit.subject}. Nothing was sent. Ask them what they want instead.`,
    );
  if (answer === 'pending') {
    throw new PillionError(
      'pending',
      `The person has not answered in Pillion's window about ${commit.subject}. Nothing was sent. Tell them, and repeat the step to go on waiting.`,
    );
  }
}

/** Returns once the commit may be made, and is on record. */
export async function permit(page: Page, request: PermissionRequest): Promise<SentRecord> {
  const { call } = page;
  const { commit: first, pageUrl, reread, harmless, allowSubmit = call.allowSubmit } = request;
  const [bar] = call.commitBars.values();
  if (bar)
    throw new PillionError(
      'rejected',
      `${first.subject} was not used, since ${bar}. Nothing was sent by it. Look at that first.`,
    );
  let approved: string | undefined;
  for (let commit: Commit | undefined = first; commit; commit = await reread()) {
    const { policy } = call;
    const mode = modeAcross(policy, commit.url, pageUrl, commit.request?.url ?? '');
    const fingerprint = await fingerprintOf(commit);
    const repeatNote = call.row ? undefined : await repeatNoteFor(fingerprint);
    if (mode === 'read-only') throw readOnlyError(`${commit.subject}: ${commit.why}`);
    if (mode !== 'off' && !allowSubmit) throw heldError(call, commit, repeatNote);
    const isOwnSite = hostOf(commit.url) !== undefined && policy.modeFor(commit.url) === mode;
    const site = isOwnSite ? commit.url : pageUrl;
    const isFree = mode === 'off' || mode === 'trust' || fingerprint === approved;
    if (isFree || (await call.row?.approve(commit, site))) {
      await (call.row ? call.row.beforeCommit() : recordCommit(fingerprint));
      if (repeatNote) call.notes.add(repeatNote);
      return recordSent(call, commit, { wasAsked: asksPerson(mode) });
    }
    await askPerson(page, commit, site, { fingerprint, repeatNote, harmless });
    approved = fingerprint;
  }
  throw new PillionError(
    'stale_ref',
    'The page changed while the person was deciding. Nothing was sent. Take a snapshot.',
  );
}
