// The `flow` tool.
import { columnKey } from '#shared/jobs/template';
import type { Reply } from '#shared/protocol/calls';
import { PillionError } from '#shared/protocol/errors';
import { readTrail } from '#shared/protocol/flows';
import { quote } from '#shared/snapshot/notation';
import type { Step } from '#shared/tools/acting';
import type { ArgsOf } from '#shared/tools/contract';
import type { flow as flowTool } from '#shared/tools/jobs';
import { echo } from '#shared/tools/nearest';
import { textReply } from '../session/replies';
import type { ServerCall } from '../session/server-tool';
import { buildFlow, callsToKeep, stepsOfCalls } from './build';
import { signatureOf } from './naming';
import { runFlow } from './run';
import { allFlows, checkFlowName, type Flow, readFlow, removeFlow, writeFlow } from './store';

type Args = ArgsOf<typeof flowTool>;

function parseValues(text: string | undefined): [string, string][] {
  if (!text?.trim()) return [];
  const wrong = (why: string) =>
    new PillionError('bad_args', `values ${why}. Give a JSON object such as {"month": "March"}. Nothing was done.`);
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch {
    throw wrong('is not valid JSON');
  }
  if (typeof parsed !== 'object' || parsed === null || Array.isArray(parsed)) throw wrong('is not an object');
  const entries = Object.entries(parsed).map(([name, value]): [string, string] => {
    if (!/^(?!\s*secret:)[^{}\n]{1,60}$/.test(name) || !name.trim()) throw wrong(`cannot have the name ${echo(name)}`);
    if (typeof value === 'object' && value !== null) throw wrong(`has a list or an object for ${echo(name)}`);
    return [name.trim(), String(value ?? '')];
  });
  if (new Set(entries.map(([name]) => columnKey(name))).size < entries.length) throw wrong('has a name twice');
  return entries;
}

function stepLine({ action, target, in: within, to, find, value, markdown, values, files }: Step, index: number) {
  const entered = values ?? files ?? [value ?? markdown ?? []].flat();
  const parts = [
    `${index + 1} ${action}`,
    target && quote(target, 80),
    within && `in ${quote(within, 80)}`,
    to && `to ${quote(to, 80)}`,
    find && `find "${quote(find, 80)}"`,
    entered.map((text) => `"${quote(text, 160)}"`).join(', '),
  ];
  return parts.filter(Boolean).join(' ');
}

function describe(flow: Flow): string {
  return [`${signatureOf(flow)} on ${quote(flow.site)}`, ...flow.steps.map(stepLine)].join('\n');
}

async function save({ name: given, last, values, tab }: Args, call: ServerCall): Promise<string> {
  const name = checkFlowName(given);
  const named = parseValues(values);
  const calls = callsToKeep(await call.ask(readTrail, { tab }), last);
  const columns = calls.flatMap((each) => each.columns ?? []);
  const flow = buildFlow(name, stepsOfCalls(calls), { values: named, columns });
  return `${writeFlow(flow) ? 'replaced' : 'saved'} ${describe(flow)}`;
}

function list(): string {
  const { flows, problems } = allFlows();
  const lines = flows.map((flow) => `${signatureOf(flow)} on ${quote(flow.site)}`);
  return [...lines, ...problems].join('\n') || 'no flows. After doing a task, keep it with action save.';
}

export async function flow(args: Args, call: ServerCall): Promise<Reply> {
  const { action } = args;
  if (action === 'list') return textReply(list());
  if (action === 'save') return textReply(await save(args, call));
  const name = checkFlowName(args.name);
  if (action === 'forget') {
    removeFlow(name);
    return textReply(`forgot ${echo(name)}`);
  }
  const found = readFlow(name);
  if (action === 'show') return textReply(`${describe(found)}\nfile: ${found.file}`);
  return runFlow(found, parseValues(args.values), args, call);
}
