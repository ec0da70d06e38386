import { defineConfig } from 'vite';

// Dependencies are bundled in, so that `pillion install` can copy the host out of an npx cache.
export default defineConfig({
  ssr: { noExternal: true },
  build: {
    ssr: true,
    rolldownOptions: {
      input: { pillion: 'host/pillion.ts', 'assets/document-thread': 'host/documents/thread-main.ts' },
    },
    outDir: 'dist/host',
    target: 'node20',
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
  },
});
