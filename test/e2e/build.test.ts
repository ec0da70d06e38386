import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { EXTENSION } from '../support/paths';

// The linter sees only direct imports. Every page load pays for what the content script holds.
test('zod stays out of the content script, by any chain of imports', () => {
  const script = fs.readFileSync(path.join(EXTENSION, 'extension/content/main.js'), 'utf8');
  expect(script.includes('_zod')).toBe(false);
});
