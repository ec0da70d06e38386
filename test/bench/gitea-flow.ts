// Two tasks in a real Gitea. Every target is a ref or a label that an earlier reply showed.
import assert from 'node:assert/strict';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '#shared/protocol/errors';
import { type Agent, type Answer, countTokens } from '../support/agent';
import { Stage } from '../support/stage';
import { type Gitea, giteaVersion, startGitea, USER } from './gitea';

const REPOSITORY = `/${USER.name}/widgets`;
const ISSUE = { title: 'Widget crashes on start', body: 'See the attached log.' };
const LOG = 'line 1: widget failed\n';

type Call = (tool: string, args: Record<string, unknown>) => Promise<Answer>;

interface Issue {
  title: string;
  body: string;
  labels: { name: string }[];
  assignees: { login: string }[] | null;
  assets: { name: string; uuid: string }[];
}

const click = (target: string) => ({ action: 'click', target });
const submitting = (submit: string, fields: object[]) => ({ fields, submit, allowSubmit: true });

function counting(agent: Agent, costs: number[]): Call {
  return async (tool, args) => {
    const started = performance.now();
    const answer = await agent.call(tool, args);
    const ms = Math.round(performance.now() - started);
    const tokens = countTokens(JSON.stringify(args)) + answer.tokens;
    const figures = [
      `${costs.push(tokens)}`.padStart(2),
      tool.padEnd(8),
      `${tokens} tokens`.padStart(11),
      `${ms} ms`.padStart(8),
    ];
    console.log(`${figures.join(' ')}  ${answer.text.split('\n', 1)[0]}`);
    return answer;
  };
}

async function createRepository(call: Call, gitea: Gitea): Promise<void> {
  const signIn = await call('navigate', { url: `${gitea.url}/user/login` });
  const dashboard = await call(
    'fill',
    submitting('button: Sign In', [
      { target: signIn.ref(/^Username/), value: USER.name },
      { target: signIn.ref('Password'), value: USER.password },
    ]),
  );
  const form = await call('act', { steps: [click(dashboard.ref('New Repository'))] });
  await call(
    'fill',
    submitting(form.ref('Create Repository'), [
      { target: form.ref(/^Repository Name/), value: 'widgets' },
      { target: form.ref('Make repository private'), value: 'true' },
      { target: form.ref('Issue Labels'), value: 'Default' },
      { target: form.ref('License'), value: 'MIT' },
      { target: form.ref(/^Initialize Repository/), value: 'true' },
    ]),
  );
}

async function openIssue(call: Call, gitea: Gitea, attachment: string): Promise<void> {
  const form = await call('navigate', { url: `${gitea.url}${REPOSITORY}/issues/new` });
  await call(
    'fill',
    submitting(form.ref('Create Issue'), [
      { target: form.ref('Title'), value: ISSUE.title },
      { target: form.ref('Leave a comment'), value: ISSUE.body },
      { target: form.ref('Labels'), values: ['bug'] },
      { target: form.ref('Assignees'), values: [USER.name] },
      { target: form.ref(/^Drop files/), files: [attachment] },
    ]),
  );
}

async function planIssue(call: Call, gitea: Gitea): Promise<void> {
  const visit = (route: string) => ({ action: 'navigate', value: gitea.url + REPOSITORY + route });
  const form = await call('act', { steps: [click('link: Projects'), click('New Project')] });
  await call(
    'fill',
    submitting(form.ref('Create Project'), [
      { target: form.ref('Title'), value: 'Roadmap' },
      { target: form.ref('Template'), value: 'Basic Kanban' },
    ]),
  );
  const assign = { action: 'set', target: 'combobox: Projects', value: 'Roadmap' };
  await call('act', { steps: [visit('/issues/1'), assign, visit('/projects/1')], allowSubmit: true });
  await call('act', { steps: [{ action: 'drag', target: ISSUE.title, to: 'In Progress' }], allowSubmit: true });
}

async function checkOnServer(gitea: Gitea, attachment: string): Promise<void> {
  const api = <T>(route: string) => gitea.api<T>(`/repos${REPOSITORY}${route}`);
  const names = (things: { name: string }[]) => things.map(({ name }) => name);
  assert.equal((await api<{ private: boolean }>('')).private, true);
  assert.deepEqual(names(await api('/contents')), ['LICENSE', 'README.md']);
  assert.match(await gitea.text(`${REPOSITORY}/raw/branch/main/LICENSE`), /^MIT License/);
  assert.equal(names(await api('/labels')).join(), 'bug,duplicate,enhancement,help wanted,invalid,question,wontfix');

  const { title, body, labels, assignees, assets } = await api<Issue>('/issues/1');
  assert.deepEqual(
    { title, body, labels: names(labels), assignees: assignees?.map(({ login }) => login), files: names(assets) },
    { ...ISSUE, labels: ['bug'], assignees: [USER.name], files: [path.basename(attachment)] },
  );
  assert.equal(await gitea.text(`/attachments/${assets[0]?.uuid}`), LOG);

  // Gitea has no API for projects.
  const columns = (await gitea.text(`${REPOSITORY}/projects/1`)).split('class="project-column"');
  const column = columns.find((html) => html.includes(ISSUE.title));
  assert.ok(column?.includes('In Progress'), 'The card is not in the column "In Progress".');
}

async function main(): Promise<void> {
  const { gitea: program } = parseArgs({ options: { gitea: { type: 'string', default: 'gitea' } } }).values;
  console.log(`Starting Gitea ${giteaVersion(program)}`);
  const gitea = await startGitea(program);
  const stage = new Stage();
  try {
    await stage.start();
    const costs: number[] = [];
    const call = counting(await stage.agent(), costs);
    const attachment = stage.file('crash.log', LOG);
    await createRepository(call, gitea);
    await openIssue(call, gitea, attachment);
    await planIssue(call, gitea);
    await checkOnServer(gitea, attachment);
    console.log(`Right on the server, in ${costs.length} calls and ${costs.reduce((a, b) => a + b)} tokens.`);
  } finally {
    await Promise.all([stage.stop(), gitea.stop()]);
  }
}

await main().catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
