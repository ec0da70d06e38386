import { maskSecrets } from '#shared/policy/mask';
import { quoteAddress } from '#shared/snapshot/notation';
import { loadOf } from '../browser/loading';
import type { Page } from '../clients/page';

/** `t3 Title · url`. A page with no title has its address for one, which is not said twice. */
export function tabLine(name: string, { title, url }: { title: string; url: string }): string {
  const untitled =
    title.trim() === '' ||
    ((title.includes('/') || title.includes(':') || title.includes('.')) && decoded(url).includes(title));
  return `${name} ${untitled ? '' : `${quoteAddress(title, 100)} · `}${quoteAddress(url)}`;
}

function decoded(url: string): string {
  try {
    return `${url} ${decodeURI(url)}`;
  } catch {
    return url;
  }
}

export interface Header {
  url: string;
  lines: string[];
}

export function isLoading({ tab }: Page): boolean {
  return loadOf(tab.id).phase !== 'idle' || tab.unsettled === true;
}

export async function headerOf(page: Page): Promise<Header> {
  const info = await page.info();
  const secrets = page.call.settings.secrets;
  const masked = { title: maskSecrets(info.title, secrets), url: maskSecrets(info.url, secrets) };
  return {
    url: info.url,
    lines: [tabLine(page.tab.name, masked), ...(isLoading(page) ? ['loading'] : [])],
  };
}
