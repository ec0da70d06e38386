import type { Block } from '#shared/protocol/calls';
import type { InputOf, Operation, OutputOf } from '#shared/protocol/operation';
import type { ArgsOf, ToolContract } from '#shared/tools/contract';
import type { Call } from '../clients/call';

/** Its text may hold marks; the pipeline turns them into refs. */
export type Handler<Tool extends ToolContract> = (args: ArgsOf<Tool>, call: Call) => Promise<string | Block[]>;

/** The texts in its data may hold marks, and are masked like a tool's. */
export type OperationHandler<Op extends Operation> = (input: InputOf<Op>, call: Call) => Promise<OutputOf<Op>>;

export type AnyHandler = (args: never, call: Call) => Promise<string | Block[]>;
