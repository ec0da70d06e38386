import { act, fill, tabs } from './acting';
import { collect } from './collect';
import type { ToolContract } from './contract';
import { extraTools } from './extras';
import { flow, job } from './jobs';
import { personTools } from './person';
import { navigate, read, screenshot, snapshot } from './reading';
import { toolbox } from './toolbox';

const KNOWN_TOOLS = [
  navigate,
  snapshot,
  read,
  fill,
  act,
  tabs,
  screenshot,
  collect,
  flow,
  job,
  toolbox,
  ...extraTools,
  ...personTools,
] as const;

export type KnownTool = (typeof KNOWN_TOOLS)[number];

export const TOOLS: readonly ToolContract[] = KNOWN_TOOLS;

/** Each lists the tools of those before it. */
export const PROFILES = ['core', 'browse', 'full'] as const;
export type Profile = (typeof PROFILES)[number];

export function findTool(name: string): ToolContract | undefined {
  return TOOLS.find((tool) => tool.name === name);
}

export function toolsOf(profile: Profile): ToolContract[] {
  return TOOLS.filter((tool) => PROFILES.indexOf(tool.profile) <= PROFILES.indexOf(profile));
}
