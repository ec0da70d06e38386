// What package.json, manifest.json and server.json must agree on, and the limits that the store and the registry set.
import { z } from '#shared/zod';
import extension from '../../manifest.json' with { type: 'json' };
import pkg from '../../package.json' with { type: 'json' };
import server from '../../server.json' with { type: 'json' };

const version = z.literal(pkg.version);

const rules = z.object({
  'manifest.json': z.object({ version, description: z.string().min(1).max(132) }),
  'server.json': z.object({
    name: z.literal(pkg.mcpName).and(z.string().regex(/^[a-zA-Z0-9.-]+\/[\w.-]+$/)),
    description: z.string().min(1).max(100),
    version,
    packages: z.tuple([
      z.object({
        registryType: z.literal('npm'),
        identifier: z.literal(pkg.name),
        version,
        transport: z.object({ type: z.literal('stdio') }),
      }),
    ]),
  }),
});

export function metadataProblems(overrides: { 'manifest.json'?: unknown; 'server.json'?: unknown } = {}): string[] {
  const { error } = rules.safeParse({ 'manifest.json': extension, 'server.json': server, ...overrides });
  return (error?.issues ?? []).map(({ path, message }) => `${path.join(' › ')}: ${message}`);
}
