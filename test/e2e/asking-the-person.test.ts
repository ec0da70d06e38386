import { describe, expect, test } from 'vitest';
import { Person, requestWindow } from '../support/person';
import { until, useWorld } from '../support/world';

const world = useWorld({ headed: true });

describe('ask_user', () => {
  const ask = (args: object) => ({ tool: 'ask_user', args: JSON.stringify(args) });

  test('needs no tab, and brings back a reply or a refusal', async () => {
    const agent = await world.agent();
    const call = agent.call('toolbox', ask({ message: 'Which <b>size</b>?' }));
    const window = await requestWindow(world, 'Which <b>size</b>?');
    expect(await window.faults('ask-user')).toEqual([]);
    await window.evaluate(`document.querySelector('textarea').focus()`);
    await window.type('Large');
    await window.click('Done');
    expect((await call).text).toContain('Large');
    const refused = agent.attempt('toolbox', ask({ message: 'Which colour?' }));
    await (await requestWindow(world, 'Which colour?')).press('Escape');
    expect((await refused).code).toBe('denied');
  });

  test('shows the page that the person signed in to', async () => {
    const { site, agent } = await world.open({ '/': '<a href="/home">Sign in</a>', '/home': '<h1>Your account</h1>' });
    const call = agent.call('toolbox', ask({ message: 'Please sign in' }));
    const window = await requestWindow(world, 'Please sign in');
    await new Person(world, `${site.url}/`).click('Sign in');
    await new Person(world, `${site.url}/home`).sees(/Your account/);
    await window.click('Done');
    expect((await call).text).toMatch(/went to \S+\/home[^]*# Your account/);
  });

  test('gives a ref to what the person points at, and the page misses that click only', async () => {
    const { site, agent, evaluate } = await world.open(
      `<button onclick="clicks++">Blue</button> <button onclick="clicks++"><b id="red">Red</b></button><script>clicks = 0</script>`,
    );
    const call = agent.call('toolbox', ask({ message: 'Which one?', point: true }));
    await requestWindow(world, 'Which one?');
    await new Person(world, `${site.url}/`).click('red');
    const target = (await call).ref('Red');
    expect(await evaluate('clicks')).toBe(0);
    await agent.call('act', { steps: [{ action: 'click', target }] });
    expect(await evaluate('clicks')).toBe(1);
  });

  test('goes on pointing after a reload, takes a label for its box, and brings the typed reply too', async () => {
    const { site, agent, evaluate } = await world.open(
      `<form method="post"><input type="checkbox" id="box" onclick="form.submit()"><label for="box" id="words">Delete account</label></form>`,
    );
    const page = new Person(world, `${site.url}/`);
    const call = agent.call('toolbox', ask({ message: 'Which box?', point: true }));
    const window = await requestWindow(world, 'Which box?');
    await window.evaluate(`document.querySelector('textarea').focus()`);
    await window.type('Not yet');
    await evaluate('window.isOld = true; location.reload()');
    await until(() => evaluate('!window.isOld && window.words'));
    // The cursor follows the pointer once the new document is asked to point.
    await until(async () => {
      await page.hover('words');
      await page.hover('box');
      return evaluate('document.documentElement.children.length > 2');
    });
    await page.click('words');
    expect((await call).text).toMatch(/pointed at \[e\d+ checkbox: Delete account\]\. They wrote: Not yet/);
    expect([await evaluate('box.checked'), site.writes()]).toEqual([false, []]);
  });
});

describe('the person in an agent’s tab', () => {
  const FORM = `<label>Name <input id="who"></label> <label>Password <input id="secret" type="password"></label>
    <button onclick="order.push('agent')">Count</button> <a href="/next">Next page</a>
    <script>order = []; onkeydown = ({ isTrusted }) => void (isTrusted && order.push('key'))</script>`;
  const COUNT = { steps: [{ action: 'click', target: 'Count' }] };

  test('makes the agent wait, and then it is told what changed', async () => {
    const { site, agent, evaluate } = await world.open(FORM);
    const person = new Person(world, `${site.url}/`);
    await person.click('who');
    await person.type('Al');
    const call = agent.call('act', COUNT);
    await person.click('secret');
    await person.type('plum7');
    const { text } = await call;
    expect((await evaluate('order')).indexOf('agent')).toBe(7);
    expect(text).toMatch(/The person used t\d+: typed in \[e\d+ textbox: Name = "Al"\]; typed in .*Password = •••/);
    expect(text).not.toContain('plum7');
    expect((await agent.call('act', COUNT)).text).not.toContain('The person');
  });

  test('keeps steps planned for one page off the page that the person went to', async () => {
    const { site, agent } = await world.open({ '/': FORM, '/next': FORM });
    await new Person(world, `${site.url}/`).click('Next page');
    const next = new Person(world, `${site.url}/next`);
    await until(() => next.isOpen());
    const refused = await agent.attempt('act', COUNT);
    expect(refused.code).toBe('paused');
    expect(refused.text).toContain('/next');
    expect(await next.evaluate('order')).toEqual([]);
    await agent.call('act', COUNT);
  });

  test('is not confused with the agent’s own input on a busy page, or with a script’s events', async () => {
    const { agent } = await world.open(`${FORM}<script>
      const stall = () => { for (const end = Date.now() + 120; Date.now() < end; ); };
      for (const type of ['pointerdown', 'keydown']) addEventListener(type, (event) => event.isTrusted && stall(), true);
      setInterval(() => document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'a', bubbles: true })), 20);
    </script>`);
    const steps = [...COUNT.steps, { action: 'type', target: 'Name', value: 'abc' }, { action: 'press', value: 'Tab' }];
    const replies = [await agent.call('act', { steps }), await agent.call('snapshot')];
    for (const { text } of replies) expect(text).not.toContain('The person');
  });
});
