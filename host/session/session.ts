// One client's calls, whether they come over MCP or from a shell. Arguments are checked before a browser is needed.
import path from 'node:path';
import type { ClientIdentity, Reply } from '#shared/protocol/calls';
import { PillionError } from '#shared/protocol/errors';
import { act } from '#shared/tools/acting';
import { collect } from '#shared/tools/collect';
import type { ArgsOf, ToolContract } from '#shared/tools/contract';
import { evaluate, inject, serve } from '#shared/tools/extras';
import { flow, job } from '#shared/tools/jobs';
import { parseArgs } from '#shared/tools/parse';
import { toolbox } from '#shared/tools/toolbox';
import type { FolderServers } from '../extras/serve';
import { confineExisting, type FileScope } from '../files/confine';
import { OutsideFiles } from '../files/outside';
import { answerFileRequest } from '../files/requests';
import { pillionHome } from '../ipc/home';
import { Link, type LinkMemory } from '../ipc/link';
import { Jobs } from '../jobs/jobs';
import { installedFolders } from '../setup/allowed-folders';
import type { AskExtension, Caller } from './asking';
import type { Flags } from './flags';
import { errorReply, textReply } from './replies';
import type { ServerCall } from './server-tool';
import { describeTool, ToolList, toolNamed } from './tool-list';

const RUN_SCRIPT = new Set<ToolContract>([evaluate, inject]);

export interface SessionOptions {
  flags: Flags;
  memory: LinkMemory;
  identity: () => ClientIdentity;
  runFolder(): Promise<string>;
  roots?(): Promise<string[]>;
  toolsChanged?(): Promise<void>;
}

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
  readonly #jobs: Jobs;
  #servers: Promise<FolderServers> | undefined;

  constructor(options: SessionOptions) {
    const { flags, memory } = options;
    this.#options = options;
    this.tools = new ToolList(flags.profile);
    this.files = {
      folders: async () =>
        flags.allowDirs.length ? flags.allowDirs : [...installedFolders(), ...((await options.roots?.()) ?? [])],
      output: path.join(pillionHome(), 'output'),
      withheld: flags.secretsFile ? [pillionHome(), flags.secretsFile] : [pillionHome()],
      outside: new OutsideFiles(this.#ask),
    };
    this.#link = new Link({
      memory,
      browserName: flags.browserName,
      ownsFolder: flags.launch !== undefined,
      folder: () => options.runFolder(),
      answerFileRequest: (request) => answerFileRequest(this.files, request),
    });
    this.#jobs = new Jobs(this.#ask, () => options.identity().resumable);
  }

  async call(name: string, args: unknown, caller: Omit<Caller, 'startedAt'> = {}): Promise<Reply> {
    try {
      return await this.#run(toolNamed(name), args, { ...caller, startedAt: Date.now() });
    } catch (error) {
      return errorReply(error);
    }
  }

  /** Gives whether any was running. */
  stopJobs(): boolean {
    return this.#jobs.stopAll('it was interrupted').length > 0;
  }

  async close(): Promise<void> {
    await this.#jobs.close();
    this.#link.close();
    (await this.#servers)?.close();
  }

  readonly #ask: AskExtension = async (operation, args, { signal, answer } = {}) => {
    const { flags, identity } = this.#options;
    const request = { tool: operation.name, args, settings: flags.settings, client: identity(), answer };
    const { isError, failure, data } = await this.#link.call(request, signal);
    if (!isError) return operation.output.parse(data) as never;
    if (failure) throw new PillionError(failure.code, failure.message);
    throw new PillionError(
      'unsupported',
      'The extension is older than this server. Ask the person to reload it at chrome://extensions.',
    );
  };

  #serverCall(caller: Caller): ServerCall {
    return {
      files: this.files,
      settings: this.#options.flags.settings,
      ask: (operation, input, options) => this.#ask(operation, input, { signal: caller.signal, ...options }),
      startJob: (title, work) => this.#jobs.start(title, caller, work),
    };
  }

  async #run(tool: ToolContract, args: unknown, caller: Caller): Promise<Reply> {
    const { settings } = this.#options.flags;
    if (RUN_SCRIPT.has(tool) && !settings.allowEval) {
      throw new PillionError(
        'not_allowed',
        `${tool.name} is off, because script can go round the guard. The person can start pillion with --allow-eval.`,
      );
    }
    if (tool === toolbox) return this.#toolbox(parseArgs(toolbox, args), caller);
    if (tool === collect)
      return (await import('../jobs/collect/collect')).collect(parseArgs(collect, args), this.#serverCall(caller));
    if (tool === job) return this.#jobs.handle(parseArgs(job, args), caller);
    if (tool === flow)
      return (await import('../flows/flow-tool')).flow(parseArgs(flow, args), this.#serverCall(caller));
    if (tool === serve) return textReply(await this.#serve(parseArgs(serve, args)));
    const request = { tool: tool.name, args: parseArgs(tool, args), settings, client: this.#options.identity() };
    const { rows, ...once } = request.args as ArgsOf<typeof act>;
    if (tool === act && rows)
      return (await import('../jobs/rows')).actOnRows({ ...once, rows }, this.#serverCall(caller));
    const reply = await this.#link.call(request, caller.signal);
    return reply.newSite ? (await import('../flows/naming')).withSiteFlows(reply) : reply;
  }

  async #toolbox({ tool, args, enable, disable }: ArgsOf<typeof toolbox>, caller: Caller): Promise<Reply> {
    const changes = this.tools.change(toolsIn(enable, tool), toolsIn(disable, tool));
    if (changes) await this.#options.toolsChanged?.();
    if (args && !tool) throw new PillionError('bad_args', 'args needs tool, the name of the tool to run.');
    if (args && tool) return this.#run(toolNamed(tool), args, caller);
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
