import { type Agent, type Answer, countTokens } from '../support/agent';

/** One request of the model's, and what it then has to read. */
interface Turn {
  request: string;
  reply: string;
}

export interface Measured<T> {
  result: T;
  ms: number;
  calls: number;
  /** Of calls and replies, each counted once. */
  tokens: number;
  /** What the model reads over all its turns, given that each turn reads `preamble` and the turns before it again. */
  tokensOverTurns(preamble: number): number;
}

/** An MCP client that keeps count of what passes through it. */
export class Meter {
  readonly agent: Agent;
  #turns: Turn[] = [];

  constructor(agent: Agent) {
    this.agent = agent;
  }

  async call(tool: string, args: Record<string, unknown> = {}): Promise<Answer> {
    const answer = await this.agent.call(tool, args);
    this.count(`${tool} ${JSON.stringify(args)}`, answer.text);
    return answer;
  }

  count(request: string, reply: string): void {
    this.#turns.push({ request, reply });
  }

  /** Tokens are counted after the clock has stopped. */
  async measure<T>(work: () => Promise<T>): Promise<Measured<T>> {
    this.#turns = [];
    const start = performance.now();
    const result = await work();
    const ms = performance.now() - start;
    const sizes = this.#turns.map(({ request, reply }) => countTokens(request) + countTokens(reply));
    return {
      result,
      ms,
      calls: sizes.length,
      tokens: sizes.reduce((sum, size) => sum + size, 0),
      // The last turn makes no call: it reads the last reply and answers the person.
      tokensOverTurns: (preamble) =>
        sizes.reduce((sum, size, turn) => sum + preamble + size * (sizes.length - turn), preamble),
    };
  }

  async toolListTokens(): Promise<number> {
    const { tools } = await this.agent.client.listTools();
    const listed = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    return countTokens(JSON.stringify(listed) + (this.agent.client.getInstructions() ?? ''));
  }
}
