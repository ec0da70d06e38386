import type { Block } from '#shared/protocol/calls';
import type { ArgsOf, ToolContract } from '#shared/tools/contract';
import type { Call } from '../clients/call';

/** Its text may hold marks; the pipeline turns them into refs. */
export type Handler<Tool extends ToolContract> = (args: ArgsOf<Tool>, call: Call) => Promise<string | Block[]>;

export type AnyHandler = (args: never, call: Call) => Promise<string | Block[]>;
