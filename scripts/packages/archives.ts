import fs from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { PROGRAM_FILE } from '#shared/protocol/program-file';
import { asJson, filesBelow } from '../../host/setup/disk';
import pkg from '../../package.json' with { type: 'json' };

/** A fixed date makes the same build give the same bytes. */
const ZIP_OPTIONS = { level: 9, mtime: '2000-01-01T12:00:00' } as const;

const BUNDLE_MANIFEST = {
  manifest_version: '0.3',
  name: 'pillion',
  display_name: 'Pillion',
  version: pkg.version,
  description: pkg.description,
  long_description:
    'On first start Pillion registers with your browsers. Then open chrome://extensions, turn on Developer mode, press "Load unpacked" and choose the folder .pillion/app/extension in your home folder. Node.js 20 or later must be installed, as the browser starts part of Pillion itself.',
  author: { name: pkg.author },
  license: pkg.license,
  server: {
    type: 'node',
    entry_point: 'host/pillion.js',
    // A bundle has no install step.
    mcp_config: {
      command: 'node',
      args: ['${__dirname}/host/pillion.js', '--register', '--allow-dirs', '${user_config.folders}'],
    },
  },
  user_config: {
    folders: {
      type: 'directory',
      title: 'Folders',
      description: 'The agent may upload and read the files in these folders, and save new ones there.',
      multiple: true,
      default: [],
    },
  },
  tools_generated: true,
  compatibility: { platforms: ['darwin', 'win32', 'linux'], runtimes: { node: '>=20.19.0' } },
};

function contentsOf(folder: string, prefix = ''): Record<string, Uint8Array> {
  return Object.fromEntries(
    filesBelow(folder)
      .filter((file) => file !== PROGRAM_FILE)
      .map((file) => [prefix + file, fs.readFileSync(path.join(folder, file))]),
  );
}

/** The store assigns its own id, and refuses a first upload that has a `key`. */
export function storeZip(dist: string): Uint8Array {
  const files = contentsOf(path.join(dist, 'extension'));
  const manifest = JSON.parse(new TextDecoder().decode(files['manifest.json'])) as Record<string, unknown>;
  delete manifest.key;
  return zipSync({ ...files, 'manifest.json': Buffer.from(asJson(manifest)) }, ZIP_OPTIONS);
}

export function desktopBundle(dist: string): Uint8Array {
  const files = {
    'manifest.json': Buffer.from(asJson(BUNDLE_MANIFEST)),
    LICENSE: fs.readFileSync(new URL('../../LICENSE', import.meta.url)),
    ...contentsOf(path.join(dist, 'host'), 'host/'),
    ...contentsOf(path.join(dist, 'extension'), 'extension/'),
  };
  return zipSync(files, ZIP_OPTIONS);
}
