import { checkSizes } from '../input/limits';
import { PillionError } from '../protocol/errors';
import type { z } from '../zod';
import { coerce, isRecord } from './coerce';
import type { ArgsOf, ToolContract } from './contract';
import { echo, suggest } from './nearest';
import { type Schema, schemaOf } from './schema';

const PROBLEMS_SHOWN = 4;
/** Gemini CLI adds this to every tool's schema for its own scheduling, and passes it on. */
const CLIENT_ARGUMENTS = new Set(['wait_for_previous']);

function withoutClientArguments(args: unknown): unknown {
  if (!isRecord(args)) return args;
  return Object.fromEntries(Object.entries(args).filter(([name]) => !CLIENT_ARGUMENTS.has(name)));
}

function schemaAt(root: Schema, path: PropertyKey[]): Schema | undefined {
  return path.reduce<Schema | undefined>(
    (schema, key) => (typeof key === 'number' ? schema?.items : schema?.properties?.[String(key)]),
    root,
  );
}

function pathText(path: PropertyKey[]): string {
  return path.map((key, i) => (typeof key === 'number' ? `[${key}]` : `${i ? '.' : ''}${String(key)}`)).join('');
}

/** Values are never repeated, but for a wrong choice: they may be passwords. */
function explain(issue: z.core.$ZodIssue, root: Schema): string[] {
  const where = pathText(issue.path);
  const schema = schemaAt(root, issue.path);
  const names = Object.keys(schema?.properties ?? {});
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => `Unknown argument ${echo(key)}${where && ` in ${where}`}. ${suggest(key, names)}`);
  }
  const choices = schema?.enum?.map(String);
  if (issue.code === 'invalid_value' && choices && typeof issue.input === 'string') {
    return [`${where} cannot be ${echo(issue.input)}. ${suggest(issue.input, choices)}`];
  }
  if (issue.code !== 'custom' && issue.input === undefined) {
    return [`${where} is required${choices ? `: one of ${choices.join(', ')}` : ''}.`];
  }
  if (issue.code === 'invalid_type' && names.length) {
    return [`${where || 'The arguments'} must be a valid JSON object, with keys from: ${names.join(', ')}.`];
  }
  return [`${where && `${where}: `}${issue.message.replace(/\.$/, '')}.`];
}

export function parseArgs<Tool extends ToolContract>(tool: Tool, args: unknown): ArgsOf<Tool> {
  const schema = schemaOf(tool);
  const parsed = tool.input.safeParse(withoutClientArguments(coerce(args ?? {}, schema)), { reportInput: true });
  if (parsed.success) {
    checkSizes(parsed.data);
    return parsed.data as ArgsOf<Tool>;
  }
  const problems = parsed.error.issues.flatMap((issue) => explain(issue, schema));
  const rest = problems.length > PROBLEMS_SHOWN ? ` And ${problems.length - PROBLEMS_SHOWN} more.` : '';
  throw new PillionError('bad_args', `${problems.slice(0, PROBLEMS_SHOWN).join(' ')}${rest} Nothing was done.`);
}
