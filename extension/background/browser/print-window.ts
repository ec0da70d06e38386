/** The ids of the browser's open print windows. It does not say which tab each belongs to. */
export async function printWindows(): Promise<string[]> {
  const targets = await chrome.debugger.getTargets();
  return targets.flatMap(({ id, url }) => (/^\w+:\/\/print\/$/.test(url) ? id : []));
}
