// Writes the Web Store zip and the Claude Desktop bundle to release/. It publishes nothing.
import fs from 'node:fs';
import { VERSION } from '../host/version';
import { desktopBundle, storeZip } from './packages/archives';
import { metadataProblems } from './packages/metadata';

const problems = metadataProblems();
if (problems.length > 0) {
  console.error(problems.join('\n'));
  process.exit(1);
}
console.log('server.json and manifest.json agree with package.json');

const archives = {
  [`release/pillion-${VERSION}-web-store.zip`]: storeZip('dist'),
  [`release/pillion-${VERSION}.mcpb`]: desktopBundle('dist'),
};
fs.mkdirSync('release', { recursive: true });
for (const [file, bytes] of Object.entries(archives)) {
  fs.writeFileSync(file, bytes);
  console.log(`${file} (${Math.ceil(bytes.length / 1024)} KiB)`);
}
