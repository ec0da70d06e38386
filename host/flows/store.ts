// Flows on disk: one readable file each, shared by all clients.
import fs from 'node:fs';
import path from 'node:path';
import { messageOf, PillionError } from '#shared/protocol/errors';
import { step } from '#shared/tools/acting';
import { echo, suggest } from '#shared/tools/nearest';
import { z } from '#shared/zod';
import { makePrivateFolder, pillionHome, writeJson } from '../ipc/home';

const VERSION = 1;
const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} _.,'’&+()-]{0,59}$/u;

const flowFile = z.object({
  version: z.literal(VERSION),
  name: z.string().regex(NAME),
  /** The host that it starts on. */
  site: z.string(),
  parameters: z.array(z.object({ name: z.string().min(1), default: z.string().optional() })),
  /** A flow holds no permission, even if one is written into its file. */
  steps: z.array(step.omit({ allowSubmit: true })).min(1),
});
export type Flow = Omit<z.infer<typeof flowFile>, 'version'>;

const folder = () => path.join(pillionHome(), 'flows');

/** Names that differ only in case or punctuation are one flow. */
function fileOf(name: string): string {
  const words =
    name
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  // Windows keeps these names for devices.
  return path.join(folder(), `${words.join('-').replace(/^(con|prn|aux|nul|com\d|lpt\d)$/, '$1-')}.json`);
}

export function checkFlowName(given: string | undefined): string {
  const name = given?.replace(/\s+/g, ' ').trim() ?? '';
  if (NAME.test(name)) return name;
  throw new PillionError('bad_args', 'A flow needs a name of up to 60 letters, digits and spaces.');
}

function parse(file: string): Flow {
  const unreadable = (why: string) => new PillionError('unsupported', `${file} ${why}. It was left as it is.`);
  let data: { version?: unknown } | null;
  try {
    // The decoder drops the byte order mark that some editors add.
    data = JSON.parse(new TextDecoder().decode(fs.readFileSync(file)));
  } catch (error) {
    throw unreadable(`is not valid JSON (${messageOf(error)})`);
  }
  if (typeof data?.version === 'number' && data.version > VERSION) throw unreadable('is from a newer Pillion');
  const { data: flow, error } = flowFile.safeParse(data);
  if (flow) return flow;
  const [issue] = error.issues;
  throw unreadable(`is not a flow (${[issue?.path.join('.'), issue?.message].filter(Boolean).join(': ')})`);
}

/** One damaged file does not hide the others. */
export function allFlows(): { flows: Flow[]; files: string[]; problems: string[] } {
  const found = { flows: [] as Flow[], files: [] as string[], problems: [] as string[] };
  const names = fs.existsSync(folder()) ? fs.readdirSync(folder()).sort() : [];
  for (const name of names.filter((each) => /^[^.].*\.json$/.test(each))) {
    try {
      found.flows.push(parse(path.join(folder(), name)));
      found.files.push(path.join(folder(), name));
    } catch (error) {
      found.problems.push(messageOf(error));
    }
  }
  return found;
}

/** A file that was copied in may have any name. */
export function findFlowFile(name: string): string | undefined {
  if (fs.existsSync(fileOf(name))) return fileOf(name);
  const { flows, files } = allFlows();
  return files[flows.findIndex((flow) => fileOf(flow.name) === fileOf(name))];
}

function existingFile(name: string): string {
  const file = findFlowFile(name);
  if (file) return file;
  const names = allFlows().flows.map((flow) => flow.name);
  const next = names.length > 0 ? suggest(name, names.slice(0, 30)) : 'None has been saved yet.';
  throw new PillionError('not_found', `There is no flow ${echo(name)}. ${next}`);
}

export function readFlow(name: string): Flow & { file: string } {
  const file = existingFile(name);
  return { ...parse(file), file };
}

/** Gives whether it replaced a flow. A file that cannot be read is never overwritten. */
export function writeFlow(flow: Flow): boolean {
  const earlier = findFlowFile(flow.name);
  if (earlier) parse(earlier);
  makePrivateFolder(folder());
  writeJson(earlier ?? fileOf(flow.name), flowFile.parse({ version: VERSION, ...flow }), 2);
  return earlier !== undefined;
}

export function removeFlow(name: string): void {
  fs.rmSync(existingFile(name));
}
