// The envelopes between the worker and a content script. Each area of work declares its own methods.
import type { Failure } from '#shared/protocol/errors';
import type { RunEvent } from './runner';

export type ParamsOf<Method> = Method extends (params: infer Params) => unknown ? Params : never;
export type ResultOf<Method> = Method extends (params: never) => infer Result ? Result : never;

/** Ties what a content script asks of the worker (real input, a timer) to the request that it is serving. */
export interface RequestContext {
  requestId: number;
  /** The running step may make a commit, so the guard leaves the clicks and keys of its widget to the network's check. */
  mayCommit: boolean;
  /** Tells the worker how far the request has come. It arrives even if the answer never does. */
  progress(events: RunEvent[]): void;
  /** The secrets of this frame's own site, to keep out of whatever is cut or excerpted, where the worker's masking could miss a part. */
  secrets: string[];
}

export type Handlers<Api> = {
  [Name in keyof Api]: (
    params: ParamsOf<Api[Name]>,
    context: RequestContext,
  ) => ResultOf<Api[Name]> | Promise<ResultOf<Api[Name]>>;
};

export interface ContentRequest {
  requestId: number;
  mayCommit?: boolean;
  /** Names the client's secrets, if it has any. A frame that does not know the name asks for its share of them. */
  secretsId?: string;
  method: string;
  params: unknown;
  tabId: number;
  frameId: number;
}

/** On a port, an answer has the `id` of its request. */
export interface Numbered<Body> {
  id: number;
  body: Body;
}

export interface ContentEvent {
  event: string;
  params: unknown;
}

export type Answer<Result = unknown> = { result: Result } | { failure: Failure };

export type PortMessage = Answer | { progress: RunEvent[] };
