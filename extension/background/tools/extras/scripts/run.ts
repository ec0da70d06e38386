// Runs an agent's script through the debugger, which no content security policy stops.
import type { Protocol } from 'devtools-protocol';
import { messageOf, PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import { unlessDialog } from '../../../browser/dialogs';
import { within } from '../../../browser/time';
import type { Page } from '../../../clients/page';
import { sendTo } from '../../../network/sessions';
import { valueText } from '../diagnostics/console-text';
import { redact } from '../redact';
import { serialize } from './serialize';
import { OBJECT_GROUP, type Place } from './worlds';

const DEFAULT_MS = 10_000;
/** Time left for the reply once a script has been given up on. */
const WIND_UP_MS = 6000;
const STOP_MS = 1500;
const STOPPED = /Internal error|terminated/i;
const PAGE_LEFT = /navigated or closed|context was destroyed|Cannot find context/i;

type Result = Protocol.Runtime.EvaluateResponse;

interface Script {
  source: string;
  timeoutMs?: number;
  /** How many characters of the result are wanted. With none, the script's value is neither called nor awaited. */
  room?: number;
  /** Has the browser stop the script before its first side effect. */
  onlyReads?: boolean;
  /** Values to keep out of an error's text. */
  known: string[];
}

export class WouldChange extends Error {}

/** Gives the result as text. */
export async function runScript(page: Page, place: Place, script: Script): Promise<string> {
  const { call, tab } = page;
  const limit = Math.max(1, Math.min(script.timeoutMs ?? DEFAULT_MS, call.deadline - Date.now() - WIND_UP_MS));
  let fate: string;
  try {
    const running = unlessDialog(tab.id, () => evaluate(place, script, limit));
    const text = await within(running, limit + STOP_MS, call.signal);
    if (text !== undefined) return text;
    // The browser can stop a script only before its first `await`.
    const answers = await within(sendTo(place.world, 'Runtime.evaluate', { expression: '0' }), STOP_MS, call.signal);
    fate = answers ? 'may still be waiting' : 'has hung the page, which must be reloaded or closed';
  } catch (error) {
    if (error instanceof PillionError) throw error;
    if (PAGE_LEFT.test(messageOf(error))) return '(no result: the page was left)';
    if (!STOPPED.test(messageOf(error))) throw error;
    fate = 'was stopped';
  } finally {
    sendTo(place.world, 'Runtime.releaseObjectGroup', { objectGroup: OBJECT_GROUP }).catch(() => {});
  }
  throw new PillionError(
    'timeout',
    `The script gave no result in ${limit} ms, and ${fate}. The page may have changed.`,
  );
}

async function evaluate({ world, objectId }: Place, script: Script, timeout: number): Promise<string> {
  const { source, room, onlyReads, known } = script;
  const options = {
    contextId: world.id,
    objectGroup: OBJECT_GROUP,
    throwOnSideEffect: onlyReads,
    awaitPromise: true,
    timeout,
  };
  const run = (expression: string, replMode = false) =>
    sendTo(world, 'Runtime.evaluate', { ...options, expression, replMode }, timeout + WIND_UP_MS);
  const asConsole = (expression: string) => run(expression, true);
  // Only an expression can be given a time limit, so a function gets its arguments by way of a passing global.
  const apply = async (declaration: string, ...values: Protocol.Runtime.CallArgument[]) => {
    const name = JSON.stringify(crypto.randomUUID());
    const functionDeclaration = `(...value) => void Object.defineProperty(globalThis, ${name}, { value, configurable: true })`;
    await sendTo(world, 'Runtime.callFunctionOn', {
      functionDeclaration,
      arguments: values,
      executionContextId: world.id,
    });
    try {
      return await run(`(${declaration})(...globalThis[${name}])`);
    } finally {
      sendTo(world, 'Runtime.evaluate', { expression: `delete globalThis[${name}]`, contextId: world.id }).catch(
        () => {},
      );
    }
  };
  const unwrap = ({ result, exceptionDetails: thrown }: Result): Protocol.Runtime.CallArgument => {
    if (!thrown)
      return { objectId: result.objectId, value: result.value, unserializableValue: result.unserializableValue };
    const text = thrown.exception ? valueText(thrown.exception) : thrown.text;
    if (onlyReads && /Possible side-effect/.test(text)) throw new WouldChange();
    const said = quote(redact(text, 'received', known), 400);
    throw isSyntaxError(thrown)
      ? new PillionError('bad_args', `The script does not parse, so nothing ran: ${said}`)
      : new PillionError('rejected', `The script threw ${said}. What it did before that stays done.`);
  };

  // Nothing of a script that does not parse has run, so another reading of it can be tried.
  const [first, ...others] = readingsOf(source);
  let answer = await asConsole(first);
  for (const reading of others) {
    if (!isSyntaxError(answer.exceptionDetails)) break;
    const next = await asConsole(reading);
    if (!isSyntaxError(next.exceptionDetails)) answer = next;
  }
  const value = unwrap(answer);
  if (room === undefined) return '';
  const call = '(value, element) => typeof value === "function" ? value.call(element, element) : value';
  const result = unwrap(await apply(call, value, { objectId }));
  return String(unwrap(await apply(serialize.toString(), result, { value: room })).value);
}

/** One that a running script throws, as `JSON.parse` does, has a stack. */
function isSyntaxError(thrown: Result['exceptionDetails']): boolean {
  const { className, description = '' } = thrown?.exception ?? {};
  return className === 'SyntaxError' && thrown?.text === 'Uncaught' && !/\n\s+at /.test(description);
}

/** As an object or function, which a statement cannot start with; as statements; as a function's body. */
function readingsOf(source: string): [string, ...string[]] {
  const body = `await (async () => {\n${source}\n})()`;
  return /^\s*(\{|(async\s+)?function\b)/.test(source) ? [`(${source}\n)`, source, body] : [source, body];
}
