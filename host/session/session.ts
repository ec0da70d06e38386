// One client's calls, whether they come over MCP or from a shell. Arguments are checked before a browser is needed.
import path from 'node:path';
import type { ClientIdentity, Reply } from '#shared/protocol/calls';
import { errorLine, PillionError, toFailure } from '#shared/protocol/errors';
import type { ArgsOf, ToolContract } from '#shared/tools/contract';
import { evaluate, inject, serve } from '#shared/tools/extras';
import { parseArgs } from '#shared/tools/parse';
import { toolbox } from '#shared/tools/toolbox';
import type { FolderServers } from '../extras/serve';
import { confineExisting, type FileScope } from '../files/confine';
import { answerFileRequest } from '../files/requests';
import { pillionHome } from '../ipc/home';
import { Link, type LinkMemory } from '../ipc/link';
import type { Flags } from './flags';
import { describeTool, ToolList, toolNamed } from './tool-list';

const RUN_SCRIPT = new Set<ToolContract>([evaluate, inject]);

export interface SessionOptions {
  flags: Flags;
  memory: LinkMemory;
  identity(): ClientIdentity;
  runFolder(): Promise<string>;
  roots?(): Promise<string[]>;
  toolsChanged?(): Promise<void>;
}

const textReply = (text: string, isError = false): Reply => ({
  isError,
  blocks: [{ type: 'text', text: text.toWellFormed() }],
});

/** Takes `pdf`, `pdf, audit` or a JSON list; `true` stands for the tool named beside it. */
function toolsIn(names: string | undefined, beside: string | undefined): ToolContract[] {
  const words = names === 'false' ? [] : (names?.match(/[^\s,"[\]]+/g) ?? []);
  return words.map((word) => toolNamed(word === 'true' && beside ? beside : word));
}

export class Session {
  readonly tools: ToolList;
  readonly files: FileScope;
  readonly #options: SessionOptions;
  readonly #link: Link;
  #servers: Promise<FolderServers> | undefined;

  constructor(options: SessionOptions) {
    const { flags, memory } = options;
    this.#options = options;
    this.tools = new ToolList(flags.profile);
    this.files = {
      folders: async () => (flags.allowDirs.length ? flags.allowDirs : ((await options.roots?.()) ?? [])),
      output: path.join(pillionHome(), 'output'),
      withheld: flags.secretsFile ? [pillionHome(), flags.secretsFile] : [pillionHome()],
    };
    this.#link = new Link({
      memory,
      browserName: flags.browserName,
      ownsFolder: flags.launch !== undefined,
      folder: () => options.runFolder(),
      answerFileRequest: (request) => answerFileRequest(this.files, request),
    });
  }

  async call(name: string, args: unknown, signal?: AbortSignal): Promise<Reply> {
    try {
      return await this.#run(toolNamed(name), args, signal);
    } catch (error) {
      return textReply(errorLine(toFailure(error)), true);
    }
  }

  async close(): Promise<void> {
    this.#link.close();
    (await this.#servers)?.close();
  }

  async #run(tool: ToolContract, args: unknown, signal: AbortSignal | undefined): Promise<Reply> {
    const { settings } = this.#options.flags;
    if (RUN_SCRIPT.has(tool) && !settings.allowEval) {
      throw new PillionError(
        'not_allowed',
        `${tool.name} is off, because script can go round the guard. The person can start pillion with --allow-eval.`,
      );
    }
    if (tool === toolbox) return this.#toolbox(parseArgs(toolbox, args), signal);
    if (tool === serve) return textReply(await this.#serve(parseArgs(serve, args)));
    const request = { tool: tool.name, args: parseArgs(tool, args), settings, client: this.#options.identity() };
    return this.#link.call(request, signal);
  }

  async #toolbox({ tool, args, enable, disable }: ArgsOf<typeof toolbox>, signal?: AbortSignal): Promise<Reply> {
    const changes = this.tools.change(toolsIn(enable, tool), toolsIn(disable, tool));
    if (changes) await this.#options.toolsChanged?.();
    if (args && !tool) throw new PillionError('bad_args', 'args needs tool, the name of the tool to run.');
    if (args && tool) return this.#run(toolNamed(tool), args, signal);
    return textReply(changes || (tool ? describeTool(toolNamed(tool)) : this.tools.menu()));
  }

  async #serve(args: ArgsOf<typeof serve>): Promise<string> {
    if (this.#options.identity().resumable) {
      throw new PillionError(
        'unsupported',
        'serve ends with its process, so it needs an MCP client, not pillion call.',
      );
    }
    this.#servers ??= import('../extras/serve').then(
      ({ FolderServers }) =>
        new FolderServers({
          confine: (given) => confineExisting(this.files, given),
          changed: (origin) => this.#link.tell({ type: 'files-changed', origin }),
        }),
    );
    return (await this.#servers).handle(args);
  }
}
