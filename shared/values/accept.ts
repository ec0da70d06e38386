/** Whether a file input's `accept` attribute lets a person choose this file. */
export function isAccepted(file: { name: string; type: string }, accept: string): boolean {
  const rules = accept
    .toLowerCase()
    .split(',')
    .map((rule) => rule.trim())
    .filter((rule) => rule.startsWith('.') || rule.includes('/'));
  const allows = (rule: string) => {
    if (rule.startsWith('.')) return file.name.toLowerCase().endsWith(rule);
    return rule === '*/*' || (rule.endsWith('/*') ? file.type.startsWith(rule.slice(0, -1)) : file.type === rule);
  };
  return rules.length === 0 || rules.some(allows);
}
