import type { Agent, Answer } from './agent';

/** Runs an extra tool as a client does that never lists the tools again. */
export function use(agent: Agent, tool: string, args = {}): Promise<Answer> {
  return agent.attempt('toolbox', { tool, args: JSON.stringify(args) });
}
