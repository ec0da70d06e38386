// The questions that are answered with yes or no. Asking the same again waits on the same request.
import type {
  Approval,
  CarriedText,
  CommitDetails,
  FileAccess,
  HarmlessWrite,
  JobApproval,
  Prompt,
} from '#messages/prompts';
import { hostOf } from '#shared/policy/hosts';
import { siteOf } from '#shared/policy/sites';
import { homeOf } from '#shared/snapshot/marks';
import type { Call } from '../clients/call';
import type { Page } from '../clients/page';
import { pictureOf } from './control-picture';
import { checkNotDoneByHand } from './lapsing';
import { maskedDetails, maskerFor } from './masking';
import { type Asking, askPerson, isAsked } from './requests';
import { type PlainStep, stepInWords } from './step-words';
import { checkRunning } from './turn';

/** `pending`: the person has not answered within the call's time. */
export type Decision = 'yes' | 'no' | 'pending';

const keysOf = ({ kind }: Prompt, topic: unknown[], detail: unknown) => ({
  topic: JSON.stringify([kind, ...topic]),
  detail: JSON.stringify(detail),
});

function decide(call: Call, prompt: Prompt, topic: unknown[], detail: unknown): Promise<Decision> {
  return awaitDecision(call, { prompt, ...keysOf(prompt, topic, detail) });
}

async function awaitDecision(call: Call, asking: Asking): Promise<Decision> {
  const answer = await askPerson(call, asking);
  if (!answer) return 'pending';
  if (answer.choice === 'no') return 'no';
  await checkRunning(call);
  return 'yes';
}

interface ApprovalOptions {
  /** Stands for all that would be sent. A commit with another one is another question. */
  fingerprint: string;
  repeatNote?: string;
  /** Offers to remember this. By the time the decision is back, it is stored. */
  harmless?: HarmlessWrite;
}

/** Throws when the question is withdrawn, because the person acted in the tab or the tab moved on. */
export async function askApproval(page: Page, commit: CommitDetails, options: ApprovalOptions): Promise<Decision> {
  const { call, tab } = page;
  const { fingerprint, repeatNote, harmless } = options;
  const { control } = commit;
  const trustable = call.policy.modeFor(commit.url) === 'ask' ? hostOf(commit.url) : undefined;
  const prompt: Approval = { kind: 'approval', ...maskedDetails(call, commit), repeatNote, harmless, trustable };
  const keys = keysOf(prompt, [tab.id, prompt.url, prompt.action], fingerprint);
  const askedAt = Date.now();
  const place = { tab, frameId: control ? homeOf(control).frameId : 0, url: (await page.info()).url };
  if (control && !isAsked(call.client, keys)) prompt.picture = await pictureOf(page, control);
  checkNotDoneByHand(tab, askedAt);
  return awaitDecision(call, { prompt, ...keys, place });
}

export function askCarry(call: Call, { text, from, url, by }: Omit<CarriedText, 'kind'>): Promise<Decision> {
  const mask = maskerFor(call);
  const prompt: Prompt = { kind: 'carry', text: mask(text), from: mask(from), url: mask(url), by };
  return decide(call, prompt, [siteOf(from), siteOf(url)], text);
}

export function askNewSite(call: Call, url: string): Promise<Decision> {
  return decide(call, { kind: 'new-site', url: maskerFor(call)(url) }, [siteOf(url)], '');
}

export function askJob(
  call: Call,
  job: Omit<JobApproval, 'kind' | 'steps'> & { steps: PlainStep[] },
): Promise<Decision> {
  const mask = maskerFor(call);
  const prompt: Prompt = {
    kind: 'job',
    url: mask(job.url),
    steps: job.steps.map((step) => mask(stepInWords(step))),
    columns: job.columns,
    rows: job.rows.map((row) => row.map(mask)),
    rowNumbers: job.rowNumbers,
    source: job.source,
  };
  return decide(call, prompt, [hostOf(job.url), job.steps], job.rows);
}

export function askFile(call: Call, file: Omit<FileAccess, 'kind'>): Promise<Decision> {
  const prompt: Prompt = { ...file, kind: 'file', url: file.url && maskerFor(call)(file.url) };
  return decide(call, prompt, [file.path, file.use], hostOf(file.url ?? '') ?? '');
}
