import type { z } from '../zod';

/** A request from the server to the extension that no client sees. It answers with data, not text. */
export interface Operation<Name extends string = string, Input extends z.ZodType = z.ZodType, Output = unknown> {
  name: Name;
  /** The tool that it does a part of the work for. */
  tool: string;
  input: Input;
  output: z.ZodType<Output>;
  /** It touches no page, so it answers while Pillion is paused or stopped. */
  isBookkeeping?: true;
}

export type InputOf<Op extends Operation> = z.infer<Op['input']>;
export type OutputOf<Op extends Operation> = z.infer<Op['output']>;

export function defineOperation<const Name extends string, Input extends z.ZodType, Output>(
  operation: Operation<Name, Input, Output>,
): Operation<Name, Input, Output> {
  return operation;
}
