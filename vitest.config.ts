import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Each end-to-end file runs a browser.
    maxWorkers: 2,
    // Longer than the deadline of a call, so that a slow one fails with its own error.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/unit/**/*.test.ts'] } },
      { extends: true, test: { name: 'e2e', include: ['test/e2e/**/*.test.ts'] } },
    ],
  },
});
