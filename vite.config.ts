import { type CrxPlugin, crx } from '@crxjs/vite-plugin';
import { defineConfig, type Plugin } from 'vite';
import manifest from './manifest.json' with { type: 'json' };

/** CRXJS offers injected scripts to every site, which would let a page detect Pillion. */
const hideFromPages: CrxPlugin = {
  name: 'hide-from-pages',
  enforce: 'post',
  renderCrxManifest(built) {
    delete built.web_accessible_resources;
    return built;
  },
};

/** CRXJS also emits each injected script as a module, which nothing loads. */
const dropModuleCopies: Plugin = {
  name: 'drop-module-copies',
  enforce: 'post',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      for (const [name, file] of Object.entries(bundle)) {
        if (file.type === 'chunk' && /\/extension\/(content|page-world)\//.test(file.facadeModuleId ?? ''))
          delete bundle[name];
      }
    },
  },
};

export default defineConfig({
  plugins: [crx({ manifest }), hideFromPages, dropModuleCopies],
  build: {
    outDir: 'dist/extension',
    modulePreload: false,
    // The worker holds the tokenizer's vocabulary, and is read from disk.
    chunkSizeWarningLimit: 3000,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    // The manifest names the side panel, but not the pages that the worker opens.
    rolldownOptions: { input: ['extension/ui/request.html', 'extension/ui/welcome.html'] },
  },
});
