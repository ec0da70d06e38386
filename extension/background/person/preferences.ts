import { z } from '#shared/zod';
import { stored } from '../browser/stored';

const store = stored('preferences', 1, z.object({ askNewSites: z.boolean() }), { askNewSites: false });

/** Whether the person has turned on "Ask before each new site". */
export async function asksBeforeNewSites(): Promise<boolean> {
  return (await store.read()).askNewSites;
}

export function setAskBeforeNewSites(askNewSites: boolean): Promise<void> {
  return store.write({ askNewSites });
}
