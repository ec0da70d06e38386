// The peers are no dependencies of the project. They are fetched into an ignored folder on first use.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { type Agent, connectAgent } from '../../support/agent';
import { LOOPBACK_ONLY } from '../../support/browser';
import { PROJECT } from '../../support/paths';
import type { Stage } from '../../support/stage';
import { CALL_MS } from './contender';

export const PEER_VERSIONS = { '@playwright/mcp': '0.0.86', 'chrome-devtools-mcp': '1.13.0' };
type PeerPackage = keyof typeof PEER_VERSIONS;

export const PEER_BROWSER_ARGS = [
  ...LOOPBACK_ONLY,
  '--disable-background-networking',
  '--disable-component-update',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

const FOLDER = path.join(PROJECT, '.bench', 'peers');
const NO_CALLS_HOME = {
  CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
  CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1',
  NO_UPDATE_NOTIFIER: '1',
};

function installed(name: string): { version: string; bin: Record<string, string> } | undefined {
  const file = path.join(FOLDER, 'node_modules', name, 'package.json');
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined;
}

export function installPeers(): void {
  if (Object.entries(PEER_VERSIONS).every(([name, version]) => installed(name)?.version === version)) return;
  console.error(`Installing the peers in ${FOLDER}`);
  fs.mkdirSync(FOLDER, { recursive: true });
  fs.writeFileSync(path.join(FOLDER, 'package.json'), JSON.stringify({ private: true, dependencies: PEER_VERSIONS }));
  execSync('npm install --ignore-scripts --no-audit --no-fund', {
    cwd: FOLDER,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

export function connectPeer(stage: Stage, name: PeerPackage, bin: string, flags: string[]): Promise<Agent> {
  const script = path.join(FOLDER, 'node_modules', name, installed(name)?.bin[bin] ?? '');
  return connectAgent(flags, {
    server: { command: process.execPath, args: [script], cwd: stage.dir, stderr: 'ignore' },
    env: { ...stage.env, ...NO_CALLS_HOME },
    timeoutMs: CALL_MS,
  });
}
