// Three jobs that between them load every part of a package: a guarded form, the document parser and a saved flow.
import assert from 'node:assert/strict';
import path from 'node:path';
import type { Stage } from '../../test/support/stage';

const FORM = `<h1>Join</h1><form method="post" action="/join"><label>Email <input name="email" type="email"></label>
  <label>Plan <select name="plan"><option>Free<option>Team</select></label><button>Create account</button></form>`;

export async function doMainJobs(stage: Stage, launcher: string): Promise<void> {
  const site = await stage.site({ '/': FORM, '/join': '<h1>Welcome aboard</h1>' });
  const agent = await stage.agent([], { server: { command: launcher, args: [] } });
  await agent.call('navigate', { url: site.url });
  const fields = [
    { target: 'Email', value: 'ana@example.org' },
    { target: 'Plan', value: 'Team' },
  ];
  assert.equal((await agent.attempt('fill', { fields, submit: 'Create account' })).code, 'held');
  assert.match((await agent.call('act', { resume: true, allowSubmit: true })).text, /Welcome aboard/);

  const file = path.join(stage.dir, 'welcome.pdf');
  await agent.call('pdf', { saveTo: file });
  assert.match((await agent.call('read', { file })).text, /page 1.*Welcome aboard/s);

  await agent.call('flow', { action: 'save', name: 'join', values: { email: 'ana@example.org' } });
  await agent.call('flow', { action: 'run', name: 'join', values: { email: 'bo@example.org' }, allowSubmit: true });
  assert.deepEqual(
    site.writes().map(({ body }) => body),
    ['email=ana%40example.org&plan=Team', 'email=bo%40example.org&plan=Team'],
  );
}
