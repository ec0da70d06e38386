import { defineConfig, type Plugin } from 'vite';

/** A copy of the host has no package.json above it to say that its files are ES modules. */
const standAlone: Plugin = {
  name: 'stand-alone',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "module" }\n' });
  },
};

// Dependencies are bundled in, so that `pillion install` can copy the host out of an npx cache.
export default defineConfig({
  plugins: [standAlone],
  ssr: { noExternal: true },
  build: {
    ssr: 'host/pillion.ts',
    outDir: 'dist/host',
    target: 'node20',
    copyPublicDir: false,
  },
});
