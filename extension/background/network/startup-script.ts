import { attachedAt } from '../browser/debugger';
import { perTab } from '../browser/watched-tabs';
import { type Session, sendTo } from './sessions';

/** The browser's identifier of each script, which is good for one session of one attachment. */
const identifiersOf = perTab(() => new Map<string, Promise<string | undefined>>());

/** Sets, replaces or removes a named script that runs before the page's own in each new document. */
export async function setStartupScript(
  session: Session,
  name: string,
  source: string | undefined,
  { runsAtOnce = false } = {},
): Promise<void> {
  const identifiers = identifiersOf(session.tabId);
  const key = `${attachedAt(session.tabId)} ${session.sessionId} ${name}`;
  const old = identifiers.get(key)?.catch(() => undefined);
  const added = source === undefined ? Promise.resolve(undefined) : add(session, source, runsAtOnce);
  identifiers.set(key, added);
  const [identifier] = await Promise.all([old, added]);
  if (identifier) await sendTo(session, 'Page.removeScriptToEvaluateOnNewDocument', { identifier });
}

async function add(session: Session, source: string, runImmediately: boolean): Promise<string> {
  const [added] = await Promise.all([
    sendTo(session, 'Page.addScriptToEvaluateOnNewDocument', { source, runImmediately }),
    sendTo(session, 'Page.enable'),
  ]);
  return added.identifier;
}
