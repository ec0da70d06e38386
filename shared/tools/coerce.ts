// Clients and models send the right value in the wrong type. What cannot be mended is left for validation to name.
import type { Schema } from './schema';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function fromJson(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function toText(value: unknown, { enum: choices }: Schema): string {
  const sole: unknown = Array.isArray(value) && value.length === 1 && typeof value[0] === 'string' ? value[0] : value;
  const text = typeof sole === 'string' ? sole : JSON.stringify(sole);
  if (!choices) return text;
  const loose = (choice: string) => choice.toLowerCase().replace(/[\s_-]/g, '');
  return choices.map(String).find((choice) => loose(choice) === loose(text)) ?? text;
}

function toBoolean(value: unknown): unknown {
  const text = typeof value === 'string' ? value.trim().toLowerCase() : value;
  if (text === 'true' || text === '1' || text === 1) return true;
  return text === 'false' || text === '0' || text === 0 ? false : value;
}

function toNumber(value: unknown): unknown {
  return typeof value === 'string' && value.trim() && Number.isFinite(Number(value)) ? Number(value) : value;
}

function toArray(value: unknown, { items = {} }: Schema): unknown[] {
  const parsed = fromJson(value);
  if (isRecord(value) && items.type === 'string') {
    return Object.entries(value).map(([name, member]) => `${name}: ${toText(member, {})}`);
  }
  return (Array.isArray(parsed) ? parsed : [value]).map((item) => coerce(item, items));
}

/** Models that must fill in every argument send null or "" for the ones they do not mean. */
function isAbsent(value: unknown, schema: Schema | undefined): boolean {
  return value == null || (value === '' && schema !== undefined && (schema.type !== 'string' || !!schema.enum));
}

function toObject(value: unknown, { properties = {}, additionalProperties }: Schema): unknown {
  const parsed = fromJson(value);
  if (!isRecord(parsed)) return value;
  const others = typeof additionalProperties === 'object' ? additionalProperties : undefined;
  return Object.fromEntries(
    Object.entries(parsed).flatMap(([name, member]) => {
      const schema = Object.hasOwn(properties, name) ? properties[name] : others;
      return isAbsent(member, schema) ? [] : [[name, schema ? coerce(member, schema) : member]];
    }),
  );
}

export function coerce(value: unknown, schema: Schema): unknown {
  if (value == null) return value;
  switch (schema.type) {
    case 'string':
      return toText(value, schema);
    case 'boolean':
      return toBoolean(value);
    case 'number':
    case 'integer':
      return toNumber(value);
    case 'array':
      return toArray(value, schema);
    case 'object':
      return toObject(value, schema);
    default:
      return value;
  }
}
