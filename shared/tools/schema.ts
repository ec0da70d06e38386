import { z } from '../zod';
import type { ToolContract } from './contract';

/** The part of JSON Schema that tool inputs use. */
export interface Schema {
  type?: string;
  description?: string;
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
}

const schemas = new WeakMap<ToolContract, Schema>();

export function schemaOf(tool: ToolContract): Schema {
  const schema = schemas.get(tool) ?? (z.toJSONSchema(tool.input, { io: 'input' }) as Schema);
  schemas.set(tool, schema);
  return schema;
}

/** Keeps the keywords that every MCP client accepts. Bounds cost tokens, and are checked on each call anyway. */
function portable({ type, description, enum: choices, items, properties, required }: Schema): Schema {
  return {
    type,
    ...(description && { description }),
    ...(choices && { enum: choices }),
    ...(items && { items: portable(items) }),
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, portable(schema)])),
    }),
    ...(required?.length && { required }),
  };
}

/** A tool as `tools/list` gives it. */
export function listing(tool: ToolContract) {
  const takes = (name: string) => name in (schemaOf(tool).properties ?? {});
  const readOnlyHint = tool.effect === 'reads' && !takes('saveTo');
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: { ...portable(schemaOf(tool)), type: 'object' as const },
    // A save never overwrites, and without `allowSubmit` the guard holds whatever would send, pay or delete.
    annotations: {
      readOnlyHint,
      destructiveHint: takes('allowSubmit'),
      idempotentHint: readOnlyHint,
      openWorldHint: true,
    },
  };
}
