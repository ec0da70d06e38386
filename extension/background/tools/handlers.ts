import type { KnownTool } from '#shared/tools/catalog';
import { actHandler } from './act';
import { askUserHandler } from './ask-user';
import { extraHandlers } from './extras/index';
import { fillHandler } from './fill';
import type { Handler } from './handler';
import { journalHandler } from './journal';
import { navigateHandler } from './navigate';
import { readHandler } from './read';
import { screenshotHandler } from './screenshot';
import { snapshotHandler } from './snapshot';
import { tabsHandler } from './tabs';

/** These run in the server. */
type ServerTool = 'toolbox' | 'serve' | 'collect' | 'job' | 'flow';

/** By tool name. Any other tool of the catalog that has no handler here does not compile. */
export const HANDLERS: { [Tool in KnownTool as Exclude<Tool['name'], ServerTool>]: Handler<Tool> } = {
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
