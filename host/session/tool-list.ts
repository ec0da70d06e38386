import { PillionError } from '#shared/protocol/errors';
import { findTool, type Profile, TOOLS, toolsOf } from '#shared/tools/catalog';
import type { ToolContract } from '#shared/tools/contract';
import { echo, suggest } from '#shared/tools/nearest';
import { listing } from '#shared/tools/schema';
import { toolbox } from '#shared/tools/toolbox';

export function toolNamed(name: string): ToolContract {
  const tool = findTool(name);
  if (tool) return tool;
  const names = TOOLS.map((each) => each.name);
  throw new PillionError('bad_args', `There is no tool ${echo(name)}. ${suggest(name, names)}`);
}

export function describeTool(tool: ToolContract): string {
  return `${tool.name}: ${tool.description}\nargs ("{}" for none): ${JSON.stringify(listing(tool).inputSchema)}`;
}

/** The tools that one client is shown. Any other still runs, directly or through `toolbox`. */
export class ToolList {
  readonly #listed: Set<ToolContract>;

  constructor(profile: Profile) {
    this.#listed = new Set(toolsOf(profile));
  }

  listings() {
    return TOOLS.filter((tool) => this.#listed.has(tool)).map(listing);
  }

  /** The extra tools, and any others that are not listed, a line each. */
  menu(): string {
    return TOOLS.filter((tool) => tool.profile === 'full' || !this.#listed.has(tool))
      .map((tool) => `${tool.name}${this.#listed.has(tool) ? ' (enabled)' : ''}: ${tool.description}`)
      .join('\n');
  }

  change(enable: ToolContract[], disable: ToolContract[]): string {
    if (disable.includes(toolbox)) {
      throw new PillionError('bad_args', 'toolbox cannot be disabled, since nothing could enable it again.');
    }
    for (const tool of enable) this.#listed.add(tool);
    for (const tool of disable) this.#listed.delete(tool);
    return [
      ...enable.map(({ name }) => `enabled ${name}; if it does not appear, run it with tool and args`),
      ...disable.map(({ name }) => `disabled ${name}`),
    ].join('\n');
  }
}
