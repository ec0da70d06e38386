import type { z } from '../zod';

export interface ToolContract<Name extends string = string, Input extends z.ZodObject = z.ZodObject> {
  name: Name;
  description: string;
  input: Input;
  /** Whether it can change a page or what a site stores. */
  effect: 'reads' | 'changes';
  /** The smallest `--profile` that lists it. */
  profile: 'core' | 'browse' | 'full';
}

export type ArgsOf<Tool extends ToolContract> = z.infer<Tool['input']>;

export function defineTool<const Name extends string, Input extends z.ZodObject>(
  contract: ToolContract<Name, Input>,
): ToolContract<Name, Input> {
  return contract;
}
