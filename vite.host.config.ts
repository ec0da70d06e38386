import { defineConfig, type Plugin } from 'vite';

/** Without a package.json of its own, an installed copy takes its module type from the home folder's. */
const markAsModules: Plugin = {
  name: 'mark-as-modules',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "module" }\n' });
  },
};

// Dependencies are bundled in, so that `pillion install` can copy the host out of an npx cache.
export default defineConfig({
  plugins: [markAsModules],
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
