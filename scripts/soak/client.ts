// One client's endless work: write a note that no other call writes, send it, and look at the page.
import type { Agent, Answer } from '../../test/support/agent';
import type { Routes } from '../../test/support/site';

const ROUNDS_A_PAGE = 10;
const NAME = /desk\d+/g;

export const ROUTES: Routes = {
  '/desk': ({ query }) => `<title>${query.get('name')}</title><h1>${query.get('name')}</h1>
    <label>Note <input id="note"></label> <button onclick="send()">Send</button> <p id="out" role="status"></p>
    <script>
      async function send() {
        const answer = await fetch('/note.txt', { method: 'POST', body: document.title + ' ' + note.value });
        out.textContent = await answer.text();
      }
    </script>`,
  '/note.txt': ({ body }) => `Stored ${body}`,
};

export class Tally {
  calls = 0;
  /** Replies that named another client's page. */
  crossTalk = 0;
  /** The reply to each submit that was not an error, by what the site should have received. */
  readonly submitted = new Map<string, string>();
  readonly errors = new Map<string, { count: number; example: string }>();

  add(name: string, { text, code }: Answer): void {
    this.calls++;
    if (text.match(NAME)?.some((seen) => seen !== name)) this.crossTalk++;
    if (code) this.errors.set(code, { count: (this.errors.get(code)?.count ?? 0) + 1, example: text });
  }
}

export async function work(agent: Agent, name: string, url: string, tally: Tally, until: () => boolean): Promise<void> {
  async function succeeds(tool: string, args: Record<string, unknown>, write?: string): Promise<boolean> {
    const answer = await agent.attempt(tool, args);
    tally.add(name, answer);
    if (write && !answer.isError) tally.submitted.set(write, answer.text);
    return !answer.isError;
  }

  let round = 0;
  while (!until()) {
    // After an error it starts over with a new note, as an agent that heeds the error would.
    let fine = await succeeds('navigate', { url });
    for (let i = 0; fine && i < ROUNDS_A_PAGE && !until(); i++) {
      const note = `${name}/${++round}`;
      const fields = [{ target: 'Note', value: note }];
      fine = await succeeds('fill', { fields, submit: 'Send', allowSubmit: true }, `${name} ${note}`);
      fine &&= await succeeds(i % 3 ? 'snapshot' : 'read', { diff: i % 2 === 0 });
    }
  }
}
