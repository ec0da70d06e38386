/** A copy with every text passed through `clean`. */
export function mapTexts<Data>(given: Data, clean: (text: string) => string): Data {
  const fixed = new Set(['action', 'status', 'code', 'state', 'method', 'role']);
  return JSON.parse(JSON.stringify(given), (key, value: unknown) =>
    typeof value === 'string' && !fixed.has(key) ? clean(value) : value,
  ) as Data;
}
