// None of these rules allows anything, so none can override one of the guard's.
import { FIRST_TOOL_RULE_ID } from '#shared/policy/network-rules';

let queue: Promise<unknown> = Promise.resolve();

/** Replaces a tab's rules in one step. Calls take turns, since each picks its ids from what is there. */
export function setTabRules(tabId: number, rules: Omit<chrome.declarativeNetRequest.Rule, 'id'>[]): Promise<void> {
  const done = queue.then(async () => {
    const own = (await chrome.declarativeNetRequest.getSessionRules()).filter(({ id }) => id >= FIRST_TOOL_RULE_ID);
    const highest = Math.max(FIRST_TOOL_RULE_ID, ...own.map(({ id }) => id));
    await chrome.declarativeNetRequest.updateSessionRules({
      removeRuleIds: own.filter(({ condition }) => condition.tabIds?.includes(tabId)).map(({ id }) => id),
      addRules: rules.map(({ action, condition }, index) => ({
        id: highest + 1 + index,
        action,
        condition: { ...condition, tabIds: [tabId] },
      })),
    });
  });
  queue = done.catch(() => {});
  return done;
}
