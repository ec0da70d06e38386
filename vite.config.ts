import path from 'node:path';
import { type CrxPlugin, crx } from '@crxjs/vite-plugin';
import { defineConfig, type Plugin, Visitor } from 'vite';
import manifest from './manifest.json' with { type: 'json' };
import { ALIASED_MEMBERS, aliasOf } from './shared/dom-aliases.ts';
import { PROGRAM_FILE, programFileFor } from './shared/protocol/program-file.ts';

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

/** The welcome page of an extension that is loaded from this folder gives a command that runs from anywhere. */
const nameTheHost: Plugin = {
  name: 'name-the-host',
  generateBundle() {
    const host = path.resolve('dist/host/pillion.js');
    const quoted = process.platform === 'win32' ? `"${host}"` : `'${host.replaceAll("'", "'\\''")}'`;
    this.emitFile({ type: 'asset', fileName: PROGRAM_FILE, source: programFileFor(`node ${quoted}`) });
  },
};

/** Rewrites `element.closest` and the like in the content script. `shared/dom-aliases.ts` says why. */
const aliasDomMembers: Plugin = {
  name: 'alias-dom-members',
  enforce: 'post',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      const file = bundle['extension/content/main.js'];
      if (file?.type !== 'asset') return this.error('The content script is not where it is expected.');
      const code = String(file.source);
      const members: { start: number; end: number; name: string }[] = [];
      new Visitor({
        MemberExpression({ computed, property }) {
          if (!computed && property.type === 'Identifier' && ALIASED_MEMBERS.has(property.name)) members.push(property);
        },
      }).visit(this.parse(code));
      members.sort((a, b) => a.start - b.start);
      const pieces = members.map(
        ({ start, name }, index) => code.slice(members[index - 1]?.end, start) + aliasOf(name),
      );
      file.source = pieces.join('') + code.slice(members.at(-1)?.end);
    },
  },
};

export default defineConfig({
  plugins: [crx({ manifest }), hideFromPages, dropModuleCopies, nameTheHost, aliasDomMembers],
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
