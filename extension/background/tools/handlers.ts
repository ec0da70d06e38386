import type { Block } from '#shared/protocol/calls';
import type { Call } from '../clients/call';
import { actHandler } from './act';
import { askUserHandler } from './ask-user';
import { extraHandlers } from './extras/index';
import { fillHandler } from './fill';
import { journalHandler } from './journal';
import { navigateHandler } from './navigate';
import { readHandler } from './read';
import { screenshotHandler } from './screenshot';
import { snapshotHandler } from './snapshot';
import { tabsHandler } from './tabs';

/** By tool name. `toolbox` and `serve` run in the server. */
export const HANDLERS: Record<string, (args: never, call: Call) => Promise<string | Block[]>> = {
  navigate: navigateHandler,
  snapshot: snapshotHandler,
  read: readHandler,
  fill: fillHandler,
  act: actHandler,
  tabs: tabsHandler,
  screenshot: screenshotHandler,
  ask_user: askUserHandler,
  journal: journalHandler,
  ...extraHandlers,
};
