// The one path that every call takes: validate, policy, run, mask, hand out refs.
import { maskSecrets } from '#shared/policy/mask';
import type { Block, CallMessage, Reply } from '#shared/protocol/calls';
import { errorLine, type Failure, PillionError, toFailure } from '#shared/protocol/errors';
import { mapTexts } from '#shared/text/map-texts';
import { replaceMarks, withoutMarks } from '#shared/snapshot/marks';
import { withNotes } from '#shared/text/notes';
import { findTool } from '#shared/tools/catalog';
import type { ToolContract } from '#shared/tools/contract';
import { parseArgs } from '#shared/tools/parse';
import { DocumentGone } from '../browser/content-script';
import { abortable, scoped, sleep } from '../browser/time';
import type { Call } from '../clients/call';
import type { Client } from '../clients/client';
import { callsAborted } from '../clients/registry';
import { policyFor } from '../guard/policy';
import { noteReply } from '../guard/travel';
import { beginCall } from '../person/timeline';
import { checkRunning } from '../person/turn';
import type { AnyHandler } from './handler';
import { HANDLERS } from './handlers';
import { newSiteOf } from './jobs/arrival';
import { findOperation } from './operations';

/** How long a tool has, once its call is aborted, to say how far it came. */
const LAST_WORD_MS = 700;
const NEXT_DOCUMENT_MS = 200;

function runTool(tool: ToolContract, call: Call, run: () => Promise<string | Block[]>): Promise<string | Block[]> {
  return run().catch(async (error: unknown) => {
    // Reading again repeats nothing.
    if (!(error instanceof DocumentGone) || tool.effect !== 'reads') throw error;
    await sleep(NEXT_DOCUMENT_MS, call.signal);
    return run();
  });
}

function withLastWord<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  const late = new AbortController();
  signal.addEventListener('abort', () => setTimeout(() => late.abort(signal.reason), LAST_WORD_MS));
  return abortable(work, late.signal);
}

/** Text as it may leave the extension: with refs for its marks, and no secret. */
function publish(text: string, { client, settings }: Pick<Call, 'client' | 'settings'>): string {
  const withRefs = replaceMarks(text, (node) => client.refFor(node));
  return maskSecrets(withoutMarks(withRefs), settings.secrets).toWellFormed();
}

function finish(
  result: string | Block[],
  { client, settings }: Pick<Call, 'client' | 'settings'>,
  notes: Set<string>,
): Block[] {
  const blocks: Block[] = typeof result === 'string' ? [{ type: 'text', text: result }] : result;
  const lastText = blocks.findLastIndex(({ type }) => type === 'text');
  return blocks.map((block, index) => {
    if (block.type !== 'text') return block;
    return {
      type: 'text',
      text: publish(index === lastText ? withNotes(block.text, notes) : block.text, { client, settings }),
    };
  });
}

/** `control` lets the link cancel the call. Never throws: an error is a reply too. */
export function answerCall(
  message: CallMessage,
  client: Client,
  server: Pick<Call, 'files' | 'askJob'>,
  control: AbortController,
): Promise<Reply> {
  const { tool: name, settings, withinMs } = message;
  const { signal } = control;
  const deadline = Date.now() + withinMs - LAST_WORD_MS;
  const notes = new Set<string>();
  const operation = findOperation(name);
  const begin = async (tool: string, args: unknown): Promise<Call> => ({
    tool,
    client,
    settings,
    policy: await policyFor(settings),
    allowSubmit: (args as { allowSubmit?: boolean }).allowSubmit === true,
    signal,
    deadline,
    notes,
    commitBars: new Map(),
    ...server,
  });

  return scoped(async (ended) => {
    const late = new PillionError(
      'timeout',
      "The call's time ran out. The page may have changed; take a snapshot before going on.",
    );
    sleep(deadline - Date.now(), ended).then(
      () => control.abort(late),
      () => {},
    );
    callsAborted.on((error) => control.abort(error), ended);
    let record: ReturnType<typeof beginCall> | undefined;
    let failure: Failure | undefined;
    let reply: Reply;
    let started: Call | undefined;
    try {
      if (operation) {
        const input = operation.input.parse(message.args);
        const call = await begin(operation.tool, input);
        if (!operation.isBookkeeping) await checkRunning(call);
        const data = await withLastWord(operation.run(input as never, call), signal);
        return { isError: false, blocks: [], data: mapTexts(data, (text) => publish(text, call)) };
      }
      const tool = findTool(name);
      const handler = HANDLERS[name as keyof typeof HANDLERS] as AnyHandler | undefined;
      if (!tool || !handler)
        throw new PillionError(
          'unsupported',
          `This extension has no ${name}. Ask the person to reload it at chrome://extensions.`,
        );
      const args = parseArgs(tool, message.args);
      const call = await begin(name, args);
      started = call;
      record = beginCall(call, args);
      await checkRunning(call);
      const result = await withLastWord(
        runTool(tool, call, () => handler(args as never, call)),
        signal,
      );
      reply = { isError: false, blocks: finish(result, { client, settings }, notes) };
    } catch (error) {
      failure = toFailure(error);
      reply = { isError: true, blocks: finish(errorLine(failure), { client, settings }, notes) };
      if (operation) reply.failure = mapTexts(failure, (text) => publish(text, { client, settings }));
    }
    for (const block of reply.blocks) if (started && block.type === 'text') noteReply(started, block.text);
    if (started?.outcome) reply.outcome = mapTexts(started.outcome, (text) => publish(text, { client, settings }));
    reply.newSite = operation ? undefined : newSiteOf(client);
    record?.(reply, failure?.code);
    return reply;
  });
}
