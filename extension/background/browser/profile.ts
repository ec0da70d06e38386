import { z } from '#shared/zod';
import { Emitter } from './emitter';
import { stored } from './stored';

const profileSchema = z.object({ id: z.string(), name: z.string() });
type Profile = z.infer<typeof profileSchema>;

const store = stored('profile', 1, profileSchema.nullable(), null);

export const profileRenamed = new Emitter();

function newProfile(): Profile {
  const id = crypto.randomUUID().replaceAll('-', '').slice(0, 12);
  const { userAgentData } = navigator as { userAgentData?: { brands: { brand: string }[] } };
  const brand = userAgentData?.brands.find(({ brand }) => !/not.a.brand|chromium/i.test(brand))?.brand ?? 'Chromium';
  return { id, name: `${brand.split(' ').at(-1)?.toLowerCase()}-${id.slice(0, 4)}` };
}

/** This browser profile's lasting id, and the name that `--browser` takes. */
export async function browserProfile(): Promise<Profile> {
  return (await store.read()) ?? (await store.update((profile) => profile ?? newProfile())) ?? newProfile();
}

export async function renameProfile(name: string): Promise<void> {
  await store.write({ ...(await browserProfile()), name });
  profileRenamed.emit();
}
