// A real MCP client on the stdio of the built server. VERBOSE=1 prints each call and its reply.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type CallToolResult, ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { BIN } from './paths';

type Tokenizer = typeof import('gpt-tokenizer/encoding/o200k_base');
type Args = Record<string, unknown>;

/** Exact o200k_base tokens. The tables take a while to load, and most tests never count. */
export function countTokens(text: string): number {
  const tokenizer = createRequire(import.meta.url)('gpt-tokenizer/encoding/o200k_base') as Tokenizer;
  return tokenizer.countTokens(text, { disallowedSpecial: new Set() });
}

const ITEM = /(?<!\\)\[(?<ref>e\d+) (?:[a-z][a-z -]*:(?: |(?=\])))?(?<label>(?:[^\\\]]|\\.)*)\]/g;

export class Answer {
  readonly text: string;
  readonly isError: boolean;
  readonly code: string | undefined;
  readonly image: { data: string; mimeType: string } | undefined;

  constructor({ content, isError = false }: CallToolResult) {
    this.text = content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
    this.isError = isError;
    this.code = isError ? /^error (\w+):/m.exec(this.text)?.[1] : undefined;
    this.image = content.find((block) => block.type === 'image');
  }

  get tokens(): number {
    return countTokens(this.text);
  }

  /** The first tab id that starts a line. */
  get tab(): string | undefined {
    return /^t\d+/m.exec(this.text)?.[0];
  }

  /** The ref of the one item with this name. */
  ref(name: string | RegExp): string {
    const refs = new Set<string>();
    for (const { groups: { ref = '', label = '' } = {} } of this.text.matchAll(ITEM)) {
      const shown = label.replace(/\\(.)/g, '$1').replace(/(^| )= .*/s, '');
      if (typeof name === 'string' ? shown === name : name.test(shown)) refs.add(ref);
    }
    const [only] = refs;
    if (!only || refs.size > 1) throw new Error(`${refs.size} items are named ${name} in:\n${this.text}`);
    return only;
  }
}

export interface Agent {
  client: Client;
  pid: number;
  /** Any reply, error or not. */
  attempt(this: void, tool: string, args?: Args, signal?: AbortSignal): Promise<Answer>;
  /** Throws if the reply is an error. */
  call(this: void, tool: string, args?: Args): Promise<Answer>;
  close(this: void): Promise<void>;
}

export interface AgentOptions {
  name?: string;
  roots?: string[];
  env?: Record<string, string>;
  /** Another server than the built one. The flags go after its arguments. */
  server?: { command: string; args: string[]; cwd?: string; stderr?: 'ignore' };
  timeoutMs?: number;
}

export async function connectAgent(flags: string[], options: AgentOptions = {}): Promise<Agent> {
  const { name = 'test', roots, env, timeoutMs, server = { command: process.execPath, args: [BIN] } } = options;
  const client = new Client({ name, version: '1.0.0' }, { capabilities: roots ? { roots: {} } : {} });
  if (roots) {
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots.map((folder) => ({ uri: pathToFileURL(folder).href })),
    }));
  }
  const transport = new StdioClientTransport({ ...server, args: [...server.args, ...flags], env });
  await client.connect(transport);

  async function attempt(tool: string, args: Args = {}, signal?: AbortSignal): Promise<Answer> {
    const result = await client.callTool({ name: tool, arguments: args }, undefined, { signal, timeout: timeoutMs });
    const answer = new Answer(result as CallToolResult);
    if (process.env.VERBOSE) console.log(`> ${tool} ${JSON.stringify(args)}\n${answer.text}\n`);
    return answer;
  }

  async function call(tool: string, args?: Args): Promise<Answer> {
    const answer = await attempt(tool, args);
    if (answer.isError) throw new Error(`${tool} failed:\n${answer.text}`);
    return answer;
  }

  return { client, pid: transport.pid ?? 0, attempt, call, close: () => client.close() };
}
