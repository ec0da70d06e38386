// npm start: a real MCP client fills and submits a form on loopback, in a browser that Pillion launches.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual, styleText } from 'node:util';
import { messageOf } from '#shared/protocol/errors';
import { browserExecutable, hasDisplay } from '../host/launch/executable';
import { type Agent, connectAgent } from '../test/support/agent';
import { BIN } from '../test/support/paths';
import { startSite } from '../test/support/site';

/** Time for a person to follow along, when there is a window to watch. */
const PAUSE_MS = 2500;

/** Label, the value to give, and the name and value that the server should get. */
const BOOKING = [
  ['Name', 'Sample Guest', 'name'],
  ['Email', 'guest@example.org', 'email'],
  ['Phone', '+44 20 7946 0000', 'phone'],
  ['Workshop', 'Wheel building', 'workshop'],
  ['Date', '2030-05-18', 'date'],
  ['Places', '2', 'places'],
  ['Level', 'Practised', 'level', 'practised'],
  ['Notes', 'One of us is left-handed.', 'notes'],
  ['Lend me tools', 'true', 'tools', 'on'],
  ['Remind me', 'false'],
] as const;

const NEXT_STEPS = `To use it in your own Chrome, from Claude Desktop or another MCP client:

  1. node ${path.relative(process.cwd(), BIN)} install
     This registers Pillion with your browsers, and offers to add it to your clients.
  2. At chrome://extensions, turn on Developer mode, press Load unpacked, and pick the folder that install names.
  3. Restart Claude Desktop, and ask it to do something on a site where you are signed in.`;

const styled = (style: 'bold' | 'dim', text: string) => (process.stdout.isTTY ? styleText(style, text) : text);

async function book(agent: Agent, url: string): Promise<number> {
  let tokens = 0;
  async function show(caption: string, tool: string, args: Record<string, unknown>, expectedError?: string) {
    console.log(`${styled('bold', caption)}\n> ${tool} ${JSON.stringify(args)}`);
    const answer = await agent.attempt(tool, args);
    console.log(`${answer.text.replace(/^/gm, '  ')}\n  ${styled('dim', `(${answer.tokens} tokens)`)}\n`);
    if (answer.code !== expectedError) throw new Error(`The demo stopped: ${tool} gave ${answer.code ?? 'no error'}.`);
    tokens += answer.tokens;
    if (hasDisplay()) await sleep(PAUSE_MS);
    return answer;
  }

  const page = await show('Open the page.', 'navigate', { url });
  await show('Fill ten fields in one call.', 'fill', { fields: BOOKING.map(([target, value]) => ({ target, value })) });
  const steps = [{ action: 'click', target: page.ref('Submit booking') }];
  await show('A click that would send the form is held.', 'act', { steps }, 'held');
  await show('Allowed, it goes. In your own browser, Pillion asks you first.', 'act', { steps, allowSubmit: true });
  return tokens;
}

async function demo(): Promise<void> {
  const flags = ['--launch', '--browser-path', browserExecutable(), ...(hasDisplay() ? [] : ['--headless'])];
  const form = fs.readFileSync(new URL('demo/form.html', import.meta.url), 'utf8');
  const site = await startSite({ '/': form, '/book': '<title>Booked</title><h1>Booked</h1><p>See you there.' });
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'pillion-demo-'));
  const agent = await connectAgent(flags, { name: 'Pillion demo', env: { ...process.env, PILLION_HOME: home } });
  try {
    const tokens = await book(agent, site.url);
    const received = site.writes().map(({ body }) => [...new URLSearchParams(body)]);
    const expected = BOOKING.flatMap(([, value, name, sent]) => (name ? [[name, sent ?? value]] : []));
    if (!isDeepStrictEqual(received, [expected])) throw new Error(`The site received ${JSON.stringify(received)}.`);
    console.log(`The site received one booking, with every value right. The replies took ${tokens} tokens.\n`);
    console.log(NEXT_STEPS);
  } finally {
    await agent.close();
    site.close();
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }
}

await demo().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
