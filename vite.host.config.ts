import fs from 'node:fs';
import path from 'node:path';
import { defineConfig, type Plugin } from 'vite';

/** Without a package.json of its own, an installed copy takes its module type from the home folder's. */
const markAsModules: Plugin = {
  name: 'mark-as-modules',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "module" }\n' });
  },
};

/** PDF.js reads these from disk when a document needs one. Their licence is among them. */
const copyCharacterMaps: Plugin = {
  name: 'copy-character-maps',
  writeBundle({ dir }) {
    fs.cpSync('node_modules/pdfjs-dist/cmaps', `${dir}/cmaps`, { recursive: true });
  },
};

// Dependencies are bundled in, so that `pillion install` can copy the host out of an npx cache.
export default defineConfig({
  plugins: [markAsModules, copyCharacterMaps],
  resolve: { alias: { '../validation/ajv-provider.js': path.resolve('host/mcp/no-ajv.ts') } },
  ssr: { noExternal: true },
  build: {
    ssr: true,
    emitAssets: true,
    rolldownOptions: {
      input: { pillion: 'host/pillion.ts', 'assets/document-thread': 'host/documents/thread-main.ts' },
    },
    outDir: 'dist/host',
    target: 'node20',
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
  },
});
