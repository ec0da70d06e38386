// Adds Pillion to a client's configuration file and takes it out again. Whatever throws has left the file alone.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { readIfPresent, writeAtomically } from '../disk';
import type { Command } from '../launchers';
import type { ClientConfig } from './known-clients';

const SERVER_NAME = 'pillion';
const BOM = '\uFEFF';

/** `other` is an entry of that name which the person pointed somewhere else. */
export type EntryState = 'absent' | 'ours' | 'other';

type Table = Record<string, unknown>;

function backupFile({ file }: ClientConfig): string {
  return `${file}.pillion-backup`;
}

export function snippet(config: ClientConfig, launch: Command): string {
  return withEntry(config, '', launch);
}

export function entryState(config: ClientConfig, launch: Command): EntryState {
  const { entry } = contents(config, readText(config.file) ?? '');
  if (entry === undefined) return 'absent';
  const words = isTable(entry) ? [entry.command, entry.args].flat() : [];
  return words.includes(launch.args.at(-1) ?? launch.command) ? 'ours' : 'other';
}

/** An entry that is already there is kept, with any flags that the person gave it. Returns what was there. */
export function addEntry(config: ClientConfig, launch: Command): EntryState {
  const state = entryState(config, launch);
  if (state !== 'absent') return state;
  const text = readText(config.file);
  save(config, text, withEntry(config, text ?? '', launch), { ...config.extra, ...launch });
  return state;
}

export function removeEntry(config: ClientConfig, launch: Command): EntryState {
  const state = entryState(config, launch);
  const text = readText(config.file);
  if (state !== 'ours' || text === undefined) return state;

  const original = readText(backupFile(config));
  if (text !== withEntry(config, original ?? '', launch)) {
    save(
      config,
      text,
      keepingBom(text, (body) => config.format.remove(body, config.section, SERVER_NAME)),
      undefined,
    );
  } else if (original === undefined) {
    fs.rmSync(config.file);
  } else {
    writeAtomically(config.file, original);
    fs.rmSync(backupFile(config));
  }
  return state;
}

function withEntry({ format, section, extra }: ClientConfig, text: string, launch: Command): string {
  return keepingBom(text, (body) => format.add(body, section, SERVER_NAME, { ...extra, ...launch }));
}

function save(config: ClientConfig, before: string | undefined, after: string, entry: Table | undefined): void {
  if (!parsesAs(config, after, { ...contents(config, before ?? ''), entry })) {
    throw new Error(`its "${config.section}" is written in a way that cannot be edited safely`);
  }
  if (before !== undefined) {
    // Renaming over the file would get around its being read-only.
    if ((fs.statSync(config.file).mode & 0o200) === 0) throw new Error('it is read-only');
    writeAtomically(backupFile(config), before);
  }
  writeAtomically(config.file, after);
}

function parsesAs(config: ClientConfig, text: string, expected: unknown): boolean {
  try {
    return isDeepStrictEqual(structuredClone(contents(config, text)), structuredClone(expected));
  } catch {
    return false;
  }
}

function contents({ format, section }: ClientConfig, text: string): { entry: unknown; others: Table; settings: Table } {
  const root = format.parse(text.startsWith(BOM) ? text.slice(1) : text);
  if (!isTable(root)) throw new Error('it does not hold an object');
  const { [section]: servers = {}, ...settings } = root;
  if (!isTable(servers)) throw new Error(`its "${section}" is not an object`);
  const { [SERVER_NAME]: entry, ...others } = servers;
  return { entry, others, settings };
}

function readText(file: string): string | undefined {
  const bytes = readIfPresent(file);
  if (bytes && (!isUtf8(bytes) || bytes.includes(0))) throw new Error('it is not saved as UTF-8');
  return bytes?.toString();
}

function keepingBom(text: string, edit: (body: string) => string): string {
  return text.startsWith(BOM) ? BOM + edit(text.slice(1)) : edit(text);
}

function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
