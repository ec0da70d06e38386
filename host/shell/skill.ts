import skill from '../../skills/pillion/SKILL.md?raw';
import { pillionCommand } from '../setup/commands';

/** `pillion skill`: the skill file, with commands that run as typed on this computer. */
export async function printSkill(): Promise<number> {
  const command = pillionCommand([]);
  process.stdout.write(skill.replaceAll('~/.pillion/bin/pillion', () => command));
  return 0;
}
