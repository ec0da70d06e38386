// What the person can do from the extension's pages.
import browser from 'webextension-polyfill';
import type { Answer } from '#messages/prompts';
import type { Command } from '#messages/ui';
import { PillionError } from '#shared/protocol/errors';
import { renameProfile } from '../browser/profile';
import { agentTabs, allClients } from '../clients/registry';
import { saveClient } from '../clients/saved';
import { setHarmless } from './harmless';
import { stopJob } from './job-stops';
import { setAskBeforeNewSites } from './preferences';
import { discardRecording, finishRecording } from './recording';
import { recordInFrontTab, saveFlow } from './recording-commands';
import { showRequest } from './request-windows';
import { answerRequest, isUnusedYes, takeBackYes, unanswered, withdrawRequests } from './requests';
import { policyFor, setRule } from './rules';
import { setRunState } from './run-state';
import { clearSent } from './sent';

export async function runCommand(command: Command): Promise<void> {
  switch (command.type) {
    case 'run':
      return setRunState(command.state);
    case 'answer':
      return answer(command.id, command.answer);
    case 'draft-reply':
      for (const request of unanswered()) if (request.id === command.id) request.draft = command.text;
      return;
    case 'show-request':
      return showRequest(command.id);
    case 'take-back-yes':
      return takeBackYes(command.id);
    case 'show-tab':
      return showTab(command.tabId);
    case 'take-back-tab':
      return takeBackTab(command.tabId);
    case 'rule':
      // A yes that is still unused was given under the old rules.
      withdrawRequests(isUnusedYes);
      await setRule(command.site, command.rule, command.replaces);
      return refuseWhatRulesForbid();
    case 'forget-harmless':
      return setHarmless(command.write, false);
    case 'ask-new-sites':
      return setAskBeforeNewSites(command.isOn);
    case 'stop-job':
      for (const client of allClients()) if (client.id === command.clientId) stopJob(client, command.id);
      return;
    case 'start-recording':
      return recordInFrontTab();
    case 'finish-recording':
      return finishRecording();
    case 'discard-recording':
      return discardRecording();
    case 'save-recording':
      return saveFlow(command.name);
    case 'clear-sent':
      return clearSent();
    case 'rename':
      return renameProfile(command.name);
  }
}

/** What the answer grants is stored before the agent hears of it. */
async function answer(id: string, given: Answer): Promise<void> {
  const prompt = unanswered().find((request) => request.id === id)?.prompt;
  if (prompt?.kind === 'approval') {
    if (given.choice === 'always' && prompt.trustable) await setRule(prompt.trustable, 'trust');
    if (given.choice === 'harmless' && prompt.harmless) await setHarmless(prompt.harmless, true);
  }
  answerRequest(id, given);
}

async function refuseWhatRulesForbid(): Promise<void> {
  for (const { id, client, prompt } of unanswered()) {
    if (prompt.kind === 'question' || prompt.url === undefined) continue;
    const policy = await policyFor(client.settings);
    const writes = prompt.kind === 'approval' || prompt.kind === 'job';
    if (policy.blockReason(prompt.url) || (writes && policy.modeFor(prompt.url) === 'read-only'))
      answerRequest(id, { choice: 'no' });
  }
}

async function showTab(tabId: number): Promise<void> {
  const { windowId } = await browser.tabs.update(tabId, { active: true });
  if (windowId !== undefined) await browser.windows.update(windowId, { focused: true });
}

async function takeBackTab(tabId: number): Promise<void> {
  for (const { client, name } of agentTabs(tabId)) {
    client.release(
      tabId,
      new PillionError('not_allowed', `The person took ${name} back. Open a tab of your own with navigate.`),
    );
    await saveClient(client);
  }
}
