// Why the extension has no link to the host, and a command for it that runs as it is typed.
import { useState } from 'preact/hooks';
import type { LinkView } from '#messages/ui';
import { EXTENSION_ID } from '#shared/protocol/identity';
import { Copyable } from './copyable';

/** For an extension that was not built or installed on this computer. */
const IN_SOURCE_FOLDER = 'node dist/host/pillion.js';

/** The browser shows the profile's folder, which lies in the data folder. */
function dataFolderFlag(profilePath: string): string {
  const folder = profilePath
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .replace(/[\\/](Default|Profile \d+)?[\\/]?$/, '');
  if (!folder) return '';
  const isWindows = /^[a-z]:|^\\\\/i.test(folder);
  const quoted = isWindows ? `"${folder}"` : `'${folder.replaceAll("'", "'\\''")}'`;
  return ` --user-data-dir ${quoted}`;
}

/** A store gives the extension another id, which the host must be told to allow. */
function extensionIdFlag(fix: LinkView['fix']): string {
  return fix === 'install' && chrome.runtime.id !== EXTENSION_ID ? ` --extension-id ${chrome.runtime.id}` : '';
}

export function LinkFix({ link: { problem, fix, program } }: { link: LinkView }) {
  const [profilePath, setProfilePath] = useState('');
  const flag = fix === 'install' ? dataFolderFlag(profilePath) : '';
  return (
    <div class="link-fix">
      <p>
        {problem ?? 'Connecting…'}
        {fix && (program ? ' Run this in a terminal:' : ' Run this in the folder where you built Pillion:')}
      </p>
      {fix && <Copyable text={`${program ?? IN_SOURCE_FOLDER} ${fix}${flag}${extensionIdFlag(fix)}`} what="command" />}
      {fix === 'install' && (
        <details>
          <summary>
            Was this browser started with <code>--user-data-dir</code>?
          </summary>
          <label>
            <span>
              Then the command must name that folder. Paste the Profile Path from <code>chrome://version</code>:
            </span>
            <input spellcheck={false} onInput={({ currentTarget }) => setProfilePath(currentTarget.value)} />
          </label>
        </details>
      )}
    </div>
  );
}
