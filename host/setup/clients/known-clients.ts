import fs from 'node:fs';
import path from 'node:path';
import { configFolder, localFolder, type Machine } from '../machine';
import type { Entry, Format } from './format';
import { jsonFormat } from './json-format';
import { tomlFormat } from './toml-format';

export interface ClientConfig {
  client: string;
  file: string;
  format: Format;
  /** The key that holds the servers. */
  section: string;
  /** What this client wants beside `command` and `args`. */
  extra?: Entry;
  /** Shows that the client is installed, when the file's own folder does not. */
  signs?: string[];
}

export function foundClients(machine: Machine): ClientConfig[] {
  return knownClients(machine).filter(({ file, signs = [path.dirname(file)] }) =>
    signs.some((sign) => fs.existsSync(sign)),
  );
}

function knownClients(machine: Machine): ClientConfig[] {
  const { home, env } = machine;
  const usual = { format: jsonFormat, section: 'mcpServers' };
  const claudeCode = path.join(env.CLAUDE_CONFIG_DIR || home, '.claude.json');
  return [
    ...claudeDesktopFolders(machine).map((folder) => ({
      ...usual,
      client: 'Claude Desktop',
      file: path.join(folder, 'claude_desktop_config.json'),
    })),
    {
      ...usual,
      client: 'Claude Code',
      file: claudeCode,
      extra: { type: 'stdio' },
      signs: [claudeCode, env.CLAUDE_CONFIG_DIR || path.join(home, '.claude')],
    },
    { ...usual, client: 'Cursor', file: path.join(home, '.cursor', 'mcp.json') },
    {
      ...usual,
      client: 'VS Code',
      file: path.join(configFolder(machine), 'Code', 'User', 'mcp.json'),
      section: 'servers',
      extra: { type: 'stdio' },
    },
    {
      client: 'Codex',
      file: path.join(env.CODEX_HOME || path.join(home, '.codex'), 'config.toml'),
      format: tomlFormat,
      section: 'mcp_servers',
    },
    { ...usual, client: 'Gemini CLI', file: path.join(home, '.gemini', 'settings.json') },
  ];
}

/** The Microsoft Store build reads a private copy of the roaming folder. */
function claudeDesktopFolders(machine: Machine): string[] {
  const packages = path.join(localFolder(machine), 'Packages');
  const names = machine.system === 'windows' && fs.existsSync(packages) ? fs.readdirSync(packages) : [];
  const packaged = names
    .filter((name) => name.startsWith('Claude_'))
    .map((name) => path.join(packages, name, 'LocalCache', 'Roaming'));
  return [configFolder(machine), ...packaged].map((folder) => path.join(folder, 'Claude'));
}
