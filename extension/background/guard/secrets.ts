import { hostOf, isWithin } from '#shared/policy/hosts';
import { PillionError } from '#shared/protocol/errors';
import type { Secret } from '#shared/protocol/settings';

import type { Page } from '../clients/page';

const PLACEHOLDER = /\{\{\s*secret:\s*([^{}\s]+)\s*\}\}/g;

function secretFor(secrets: Secret[], name: string, host: string | undefined): string {
  const named = secrets.filter((secret) => secret.name === name.toUpperCase());
  if (named.length === 0) {
    const names = [...new Set(secrets.map((secret) => secret.name))].join(', ') || 'none';
    throw new PillionError(
      'not_found',
      `No secret is named ${name} (known: ${names}). The person can add it to the --secrets file.`,
    );
  }
  const offers = named.flatMap(({ value, sites }) => sites.map((site) => ({ site, value })));
  const [nearest] = offers
    .filter(({ site }) => host !== undefined && isWithin(host, site))
    .sort((a, b) => b.site.length - a.site.length);
  if (nearest) return nearest.value;
  const sites = offers.map(({ site }) => site).join(', ');
  throw new PillionError(
    'not_allowed',
    `${name} is for ${sites}, and this field is on ${host ?? 'no site'}. Nothing was typed. The person can add the site in the --secrets file.`,
  );
}

/** Tab or Enter may move the focus into another site's frame, for which the secret was not checked. */
export function checkSecretsToType(text: string): void {
  if (text.replace(/^[^\t\r\n]*/, '').search(PLACEHOLDER) < 0) return;
  throw new PillionError(
    'bad_args',
    'A secret cannot be typed after a Tab or a newline. Nothing was typed. Give it a step of its own.',
  );
}

/** Puts in the value of each `{{secret:NAME}}`. The site is that of the field's own frame, whatever page holds it. */
export async function resolveSecrets(page: Page, frameId: number, text: string): Promise<string> {
  if (text.search(PLACEHOLDER) < 0 || page.call.row?.literals.has(text)) return text;
  const origin = await page.ask(frameId, 'frameOrigin', {});
  return text.replace(PLACEHOLDER, (_, name: string) => secretFor(page.call.settings.secrets, name, hostOf(origin)));
}
