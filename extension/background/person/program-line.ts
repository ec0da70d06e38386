// Nothing puts `pillion` on PATH. The build and `install` each leave, beside the extension, the line that starts it.
import browser from 'webextension-polyfill';
import { PROGRAM_FILE } from '#shared/protocol/program-file';
import { z } from '#shared/zod';

const programFile = z.object({ version: z.literal(1), program: z.string() });

/** Nothing for an extension that came from a store. It is read anew each time, since `install` may have run meanwhile. */
export async function programLine(): Promise<string | undefined> {
  try {
    return programFile.parse(await (await fetch(browser.runtime.getURL(PROGRAM_FILE))).json()).program;
  } catch {
    return undefined;
  }
}
