import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ERROR_CODES } from '#shared/protocol/errors';
import { TOOLS } from '#shared/tools/catalog';
import { listing } from '#shared/tools/schema';
import { definitionTokens, referenceIn, TOOLS_DOC } from '../../../scripts/tools-doc/reference';

const page = fs.readFileSync(TOOLS_DOC, 'utf8');

function* schemasIn(schema) {
  yield schema;
  for (const inner of [schema.items, ...Object.values(schema.properties ?? {})]) if (inner) yield* schemasIn(inner);
}

test.each([
  ['core', 1000],
  ['browse', 1400],
  ['full', 3000],
])('the %s profile stays within %i tokens', (profile, limit) => {
  expect(definitionTokens(profile)).toBeLessThanOrEqual(limit);
});

test('every schema has one plain type, and every list says what it holds', () => {
  for (const schema of TOOLS.flatMap((tool) => [...schemasIn(listing(tool).inputSchema)])) {
    expect(['object', 'array', 'string', 'number', 'integer', 'boolean']).toContain(schema.type);
    expect('items' in schema).toBe(schema.type === 'array');
  }
});

test('every tool refuses an unknown argument', () => {
  const lenient = TOOLS.filter(({ input }) => !/unrecognized_keys/.test(input.safeParse({ odd: 1 }).error?.message));
  expect(lenient.map(({ name }) => name)).toEqual([]);
});

test('docs/tools.md is in step with the contracts (npm run docs:tools)', () => {
  expect(page).toBe(referenceIn(page));
});

test('docs/acting.md explains every error code', () => {
  const acting = fs.readFileSync(new URL('acting.md', TOOLS_DOC), 'utf8');
  expect(ERROR_CODES.filter((code) => !acting.includes(`\`${code}\``))).toEqual([]);
});
