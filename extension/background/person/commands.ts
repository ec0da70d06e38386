// What the person can do from the extension's pages.
import browser from 'webextension-polyfill';
import type { Command } from '#messages/ui';
import { hostOf, isWithin } from '#shared/policy/hosts';
import type { Rule } from '#shared/policy/site-policy';
import { renameProfile } from '../browser/profile';
import { showRequest } from './request-windows';
import { answerRequest, unanswered, withdrawRequests } from './requests';
import { setRule } from './rules';
import { setRunState } from './run-state';

export async function runCommand(command: Command): Promise<void> {
  switch (command.type) {
    case 'run':
      return setRunState(command.state);
    case 'answer':
      if (command.answer.choice === 'always') await trustSiteOf(command.id);
      return answerRequest(command.id, command.answer);
    case 'show-request':
      return showRequest(command.id);
    case 'show-tab':
      return showTab(command.tabId);
    case 'rule':
      return changeRule(command.scope, command.rule);
    case 'rename':
      return renameProfile(command.name);
  }
}

async function changeRule(scope: string, rule: Rule | undefined): Promise<void> {
  // A yes that is still unused was given under the old rules.
  withdrawRequests(({ prompt, answer }) => prompt.kind === 'approval' && answer !== undefined);
  await setRule(scope, rule);
  if (rule !== 'blocked' && rule !== 'read-only') return;
  for (const { id, prompt } of unanswered()) {
    const covered = prompt.kind === 'approval' && (scope === 'all' || isWithin(hostOf(prompt.url) ?? '', scope));
    if (covered) answerRequest(id, { choice: 'no' });
  }
}

async function trustSiteOf(id: string): Promise<void> {
  const prompt = unanswered().find((request) => request.id === id)?.prompt;
  const host = prompt?.kind === 'approval' && hostOf(prompt.url);
  if (host) await setRule(host, 'trust');
}

async function showTab(tabId: number): Promise<void> {
  const { windowId } = await browser.tabs.update(tabId, { active: true });
  if (windowId !== undefined) await browser.windows.update(windowId, { focused: true });
}
