import { PROFILES, type Profile, TOOLS, toolsOf } from '#shared/tools/catalog';
import type { ToolContract } from '#shared/tools/contract';
import { listing, type Schema } from '#shared/tools/schema';
import { USAGE } from '../../host/usage';
import { countTokens } from '../../test/support/agent';

export const TOOLS_DOC = new URL('../../docs/tools.md', import.meta.url);

const MARKER = '<!-- From here on, `npm run docs:tools` writes this page. -->';

const code = (text: unknown) => `\`${String(text)}\``;

/** What a profile's definitions cost a model on every turn. */
export function definitionTokens(profile: Profile): number {
  const listings = toolsOf(profile).map(listing);
  return countTokens(JSON.stringify(listings, (key, value: unknown) => (key === 'annotations' ? undefined : value)));
}

function typeOf({ type, enum: choices, items }: Schema): string {
  if (choices) return choices.map(code).join(', ');
  return items ? `list of ${items.enum ? typeOf(items) : `${items.type}s`}` : String(type);
}

function argumentRows({ properties = {}, required = [] }: Schema, prefix = ''): string[] {
  return Object.entries(properties).flatMap(([name, schema]) => [
    `| ${code(prefix + name)}${required.includes(name) ? ' (required)' : ''} | ${typeOf(schema)} |`,
    ...argumentRows(schema.items ?? schema, `${prefix}${name}${schema.items ? '[]' : ''}.`),
  ]);
}

function section(tool: ToolContract): string {
  return [
    `### ${code(tool.name)}`,
    tool.description.replace(/[*<]/g, '\\$&'),
    ['| Argument | Type |', '|---|---|', ...argumentRows(listing(tool).inputSchema)].join('\n'),
  ].join('\n\n');
}

function profileRow(profile: Profile): string {
  const added = TOOLS.filter((tool) => tool.profile === profile).map(({ name }) => `[${code(name)}](#${name})`);
  return `| ${code(profile)} | ${added.join(', ')} | ${definitionTokens(profile).toLocaleString('en')} |`;
}

/** The page with its generated part brought up to date. */
export function referenceIn(page: string): string {
  const parts = [
    `${page.split(MARKER)[0]}${MARKER}`,
    '## Command line',
    `\`\`\`\n${USAGE}\n\`\`\``,
    '## Profiles',
    'Each profile lists its own tools and those above it. Tokens are the o200k_base count of the listed names, descriptions and schemas, as JSON.',
    ['| `--profile` | Adds | Tokens in all |', '|---|---|---|', ...PROFILES.map(profileRow)].join('\n'),
    '## Reference',
    ...TOOLS.map(section),
  ];
  return `${parts.join('\n\n')}\n`;
}
