/** Lies in the extension's folder, and says how Pillion is started on this computer. It is in no package. */
export const PROGRAM_FILE = 'program.json';

export function programFileFor(program: string): string {
  return JSON.stringify({ version: 1, program });
}
