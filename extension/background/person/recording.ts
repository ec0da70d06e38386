// Record in the side panel: the person does a task in one tab, names it, and it is saved as a flow.
import browser from 'webextension-polyfill';
import type { RecordingView } from '#messages/ui';
import { maskPasswordsIn } from '#shared/policy/mask';
import type { TakenStep } from '#shared/protocol/flows';
import { isAgentInput } from '../browser/agent-input';
import { onContentEvent } from '../browser/content-events';
import { attach, detach, keepAttached, onCdp } from '../browser/debugger';
import { Emitter } from '../browser/emitter';
import { notifyFrame } from '../browser/notify-frame';
import { agentTabs } from '../clients/registry';
import { stepInWords } from './step-words';

const MAX_STEPS = 200;

/** Gives a sentence for the person if the flow could not be saved. */
type FlowStore = (name: string, steps: TakenStep[]) => Promise<string | undefined>;

interface Recording {
  tabId: number;
  url: string;
  steps: TakenStep[];
  /** Aborts when the person has finished the task. */
  taking: AbortController;
}

let recording: Recording | undefined;
let store: FlowStore | undefined;

export const recordingChanged = new Emitter();

/** Flows are files, so only the host can keep one. */
export function useFlowStore(given: FlowStore, until: AbortSignal): void {
  store = given;
  until.addEventListener('abort', () => store === given && (store = undefined));
}

export function recordingView(): RecordingView | undefined {
  if (!recording) return undefined;
  const { url, steps, taking } = recording;
  const inWords = ({ step, isWithheld }: TakenStep) =>
    stepInWords(isWithheld ? { ...step, files: undefined, value: '(asked for at each run)' } : step);
  return { state: taking.signal.aborted ? 'naming' : 'recording', url, steps: steps.map(inWords) };
}

const roleOf = ({ step }: TakenStep) => /^([a-z]+): /.exec(step.target ?? '')?.[1];

/** Gives the one step that does both, if there is one. */
function merged(earlier: TakenStep, later: TakenStep): TakenStep | undefined {
  const [a, b] = [earlier.step, later.step];
  // Setting a list opens it, searches it and picks the option.
  if (roleOf(earlier) === 'combobox' && b.action === 'click' && roleOf(later) === 'option') {
    return { ...earlier, step: { action: 'set', target: a.target, in: a.in, value: later.label } };
  }
  const isRedone =
    (b.action === 'set' && !b.files) || (b.action === 'click' && a.action === 'click' && roleOf(later) === 'combobox');
  return a.target === b.target && a.in === b.in && isRedone && (a.action === 'set' || a.action === 'click')
    ? later
    : undefined;
}

function take(tabId: number, taken: TakenStep): boolean {
  if (recording?.tabId !== tabId || recording.taking.signal.aborted) return false;
  if (isAgentInput(tabId, Date.now())) return true;
  const { steps } = recording;
  const last = steps.at(-1);
  const both = last && merged(last, taken);
  if (both) steps.splice(-1, 1, both);
  else steps.push(taken);
  if (steps.length >= MAX_STEPS) finishRecording();
  recordingChanged.emit();
  return true;
}

const opening = (url: string): TakenStep => ({ step: { action: 'navigate', value: maskPasswordsIn(url) } });

async function tellFrames(tabId: number, method: 'startRecorder' | 'stopRecorder'): Promise<void> {
  const frames = (await browser.webNavigation.getAllFrames({ tabId }).catch(() => null)) ?? [];
  await Promise.all(frames.map(({ frameId }) => notifyFrame({ tabId, frameId }, method, {})));
}

export async function startRecording(tabId: number): Promise<void> {
  const { url = '' } = await browser.tabs.get(tabId);
  if (!/^https?:/.test(url)) throw new Error('Open the web page where the task starts, then press Record.');
  discardRecording();
  const taking = new AbortController();
  // Only the debugger hears how the person answers the page's own dialogs.
  let dialogType = '';
  keepAttached(tabId, taking.signal);
  onCdp(tabId, 'Page.javascriptDialogOpening', ({ type }) => (dialogType = type), taking.signal);
  const answered = ({ result, userInput }: { result: boolean; userInput: string }) => {
    const value = dialogType === 'prompt' && result ? userInput : undefined;
    take(tabId, { step: { action: result ? 'accept' : 'dismiss', value } });
  };
  onCdp(tabId, 'Page.javascriptDialogClosed', answered, taking.signal);
  await attach(tabId);
  // The panel says that it is recording only once the page is listening.
  await tellFrames(tabId, 'startRecorder');
  recording = { tabId, url: maskPasswordsIn(url), steps: [opening(url)], taking };
  recordingChanged.emit();
}

export function finishRecording(): void {
  if (!recording || recording.taking.signal.aborted) return;
  const { tabId, taking } = recording;
  taking.abort();
  void tellFrames(tabId, 'stopRecorder');
  if (agentTabs(tabId).length === 0) void detach(tabId);
  recordingChanged.emit();
}

export function discardRecording(): void {
  finishRecording();
  recording = undefined;
  recordingChanged.emit();
}

/** Throws a sentence for the person, and keeps the recording, if it cannot be saved. */
export async function saveRecording(name: string): Promise<void> {
  const steps = recording?.steps ?? [];
  if (steps.length < 2) throw new Error('Nothing was recorded. Press Record, then do the task in the page.');
  if (!store) throw new Error('The host is not connected, so the flow cannot be saved yet. See the notice above.');
  const problem = await store(name, steps);
  if (problem) throw new Error(problem);
  discardRecording();
}

export function startRecordings(): void {
  onContentEvent('recorded', (taken, { tabId }) => take(tabId, taken));
  browser.tabs.onRemoved.addListener((tabId) => recording?.tabId === tabId && finishRecording());
  browser.webNavigation.onCommitted.addListener(({ tabId, frameId, url, transitionType, transitionQualifiers }) => {
    if (recording?.tabId !== tabId || recording.taking.signal.aborted) return;
    void notifyFrame({ tabId, frameId }, 'startRecorder', {});
    // Any other load follows from a step that has been taken.
    const isByHand =
      /^(typed|auto_bookmark|generated|reload)$/.test(transitionType) || transitionQualifiers.includes('forward_back');
    if (frameId === 0 && isByHand && /^https?:/.test(url)) take(tabId, opening(url));
  });
}
