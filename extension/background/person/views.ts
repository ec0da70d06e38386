// What each of the extension's pages shows.
import browser from 'webextension-polyfill';
import type { ClientView, LinkView, RequestNotice, Views } from '#messages/ui';
import { sitePolicy } from '#shared/policy/site-policy';
import { linkStatus } from '../browser/link-status';
import { browserProfile } from '../browser/profile';
import type { Client } from '../clients/client';
import { allClients } from '../clients/registry';
import { labelOf } from './agent-labels';
import { clip } from './call-words';
import { harmlessWrites } from './harmless';
import { shownJobs } from './job-progress';
import { asksBeforeNewSites } from './preferences';
import { programLine } from './program-line';
import { recordingView } from './recording';
import { lastSavedFlow } from './recording-commands';
import { detailOf, headlineOf } from './request-words';
import { allRequests, isUnusedYes, type PersonRequest, unanswered } from './requests';
import { policyFor, readRules } from './rules';
import { runState } from './run-state';
import { sentView } from './sent';
import { timeline } from './timeline';

const SHOWN_CALLS = 100;
const MAX_DETAIL = 200;

/** `fragment` is that of the page's address. */
export const views: { [Name in keyof Views]: (fragment: string) => Promise<Views[Name]> } = {
  panel: async () => ({
    link: await linkView(),
    run: await runState(),
    profile: (await browserProfile()).name,
    clients: await Promise.all(allClients().map(clientView)),
    requests: [...unanswered(), ...allRequests().filter(isUnusedYes)].map(noticeOf),
    jobs: shownJobs().map(({ client, progress }) => ({ ...progress, clientId: client.id, agent: labelOf(client) })),
    recording: recordingView(),
    savedFlow: lastSavedFlow(),
    timeline: (await timeline()).slice(-SHOWN_CALLS),
    rules: await readRules(),
    harmless: await harmlessWrites(),
    askNewSites: await asksBeforeNewSites(),
  }),
  sent: sentView,
  welcome: async () => ({
    link: await linkView(),
    clients: allClients().map((client) => labelOf(client).name),
    askNewSites: await asksBeforeNewSites(),
  }),
  async request(id) {
    const open = unanswered().find((request) => request.id === id);
    return { run: await runState(), request: open && { id, agent: labelOf(open.client), prompt: open.prompt } };
  },
};

async function linkView(): Promise<LinkView> {
  const status = linkStatus();
  return status.connected ? status : { ...status, program: await programLine() };
}

function noticeOf(request: PersonRequest): RequestNotice {
  const { id, client, prompt } = request;
  return {
    id,
    agent: labelOf(client),
    headline: headlineOf(prompt),
    detail: clip(detailOf(prompt), MAX_DETAIL),
    isAllowed: isUnusedYes(request),
  };
}

async function clientView(client: Client): Promise<ClientView> {
  const [policy, { all }] = await Promise.all([policyFor(client.settings), readRules()]);
  const tabs = client.workingTabs().map(async ({ id, name }) => {
    const { title = '', url = '' } = (await browser.tabs.get(id).catch(() => undefined)) ?? {};
    return { id, name, title, url, mode: policy.blockReason(url) ? ('blocked' as const) : policy.modeFor(url) };
  });
  const mode = all === 'blocked' ? all : sitePolicy(client.settings, { all, sites: {} }).modeFor('');
  return { id: client.id, agent: labelOf(client), mode, tabs: await Promise.all(tabs) };
}
