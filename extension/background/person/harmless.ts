// The writes that the person has called harmless, so that they are not asked about again.
import type { HarmlessWrite } from '#messages/prompts';
import { z } from '#shared/zod';
import { stored } from '../browser/stored';

/** Past this the oldest is forgotten, which only brings its question back. */
const MAX_KEPT = 500;

const schema = z.array(z.object({ host: z.string(), control: z.string(), request: z.string() }));
const store = stored<HarmlessWrite[]>('harmless', 1, schema, []);

const isSame = (one: HarmlessWrite, other: HarmlessWrite) =>
  one.host === other.host && one.control === other.control && one.request === other.request;

export function harmlessWrites(): Promise<HarmlessWrite[]> {
  return store.read();
}

export async function isRememberedHarmless(write: HarmlessWrite): Promise<boolean> {
  return (await store.read()).some((kept) => isSame(kept, write));
}

export async function setHarmless(write: HarmlessWrite, isHarmless: boolean): Promise<void> {
  await store.update((all) => {
    const others = all.filter((kept) => !isSame(kept, write));
    return isHarmless ? [...others, write].slice(-MAX_KEPT) : others;
  });
}
