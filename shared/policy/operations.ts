// What a request calls its operation, and the fields that it carries, whatever its format.
import { isId } from './addresses';
import { callsIn } from './batches';
import { identifierWords } from './wording';

export interface OutgoingRequest {
  /** `WS` for a WebSocket message. */
  method: string;
  url: string;
  /** As text, and perhaps only its start. */
  body: string;
  /** With names in lower case. */
  headers?: Record<string, string>;
}

export interface RequestField {
  /** The keys that lead to it, as words. */
  path: string[];
  /** The last of them. */
  key: string;
  value: string;
}

export interface Operation {
  /** After any override in a header or a field. */
  method: string;
  /** The parts of the address that are no ids, as words. */
  route: string[];
  /** Whether the address names one record. */
  hasId: boolean;
  /** Whether its last part comes straight after that id. */
  followsId: boolean;
  /** What it calls the operation, as words: in its body or query, and at the end of its address. */
  names: string[];
  /** Those of its names that are the calls of a batch. */
  calls: string[];
  graphql?: 'query' | 'mutation';
  fields: RequestField[];
  /** What tells it from other requests to the same address, as the request spells it. */
  label?: string;
}

export interface WriteFacts extends OutgoingRequest {
  operation: Operation;
  /** It loads a page or a frame. */
  isNavigation?: boolean;
  /** It goes to another site than the page's. */
  isThirdParty?: boolean;
  isBeacon?: boolean;
}

export const LONGEST_BODY = 20_000;
const MOST_FIELDS = 300;
const MOST_DEPTH = 7;
const NAMING_KEY =
  /^(action|action ?name|op|operation|operation name|method|method name|cmd|command|do|task|intent|procedure|func|function|endpoint|handler|(msg|message) type)$/;
/** In a socket's message these name the operation. In a request they mostly describe its subject. */
const SOCKET_NAMING_KEY = /^(type|event|t|msg|kind|target|name)$/;
const NAME = /^[A-Za-z_$][\w$./:-]{0,79}$/;
const ROUTE_KEY = /^(rest_route|route|r|path|_route)$/;
const VERSION_OR_PREFIX = /^(api|rest|v\d+|ajax|index|rpc|trpc|graphql|gql)$/;

function parseJson(text: string): unknown {
  // Socket.IO puts a number before the JSON, and SignalR a separator after it.
  const json = text.replace(/^\d+(\/[\w/-]*,\d*)?(?=[[{])/, '').split('\u001e')[0] ?? '';
  if (!/^\s*[[{]/.test(json)) return undefined;
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function flatten(value: unknown, path: string[], fields: RequestField[]): RequestField[] {
  if (fields.length >= MOST_FIELDS) return fields;
  const inner = typeof value === 'string' ? (parseJson(value) ?? value) : value;
  const entries = typeof inner === 'object' && inner !== null && path.length < MOST_DEPTH ? Object.entries(inner) : [];
  for (const [key, each] of entries) flatten(each, /^\d+$/.test(key) ? path : [...path, identifierWords(key)], fields);
  const text = typeof inner === 'object' ? '' : String(inner as string);
  const isEmptyBody = path.length === 0 && text === '';
  if (entries.length === 0 && !isEmptyBody) fields.push({ path, key: path.at(-1) ?? '', value: text });
  return fields;
}

function pairsIn(body: string): [string, string][] {
  const all = (pattern: RegExp) =>
    Array.from(body.matchAll(pattern), ([, key = '', value = '']): [string, string] => [key, value]);
  if (body.startsWith('--')) return all(/; name="([^"]*)"[^\r]*\r\n(?:[^\r]+\r\n)*\r\n([^\r]*)/g);
  if (/^[\w.%[\]$:-]+=/.test(body)) return [...new URLSearchParams(body)];
  // JSON that was cut short, or that lies inside a binary frame.
  return all(/"([\w-]{1,60})"\s*:\s*"?((?<=")(?:[^"\\]|\\.){0,2000}|[\w.-]*)/g);
}

function fieldsOf(pairs: Iterable<[string, string]>): RequestField[] {
  const fields: RequestField[] = [];
  for (const [key, value] of pairs)
    flatten(
      value,
      key
        .split(/[[\]]+/)
        .filter(Boolean)
        .map(identifierWords),
      fields,
    );
  return fields;
}

function graphqlOf(fields: RequestField[]): { type: 'query' | 'mutation'; names: string[] } | undefined {
  const documents = fields.filter(({ key }) => key === 'query').map(({ value }) => value.replace(/\\n|#.*/g, ' '));
  const chosen = fields.find(({ key }) => key === 'operation name')?.value;
  const operations = documents.flatMap((text) => [
    ...text.matchAll(/(?:^|\})\s*(query|mutation|subscription)\b\s*(\w*)[^{]*\{\s*(?:\w+\s*:\s*)?(\w+)/g),
  ]);
  const named = operations.filter(([, , name]) => name === chosen);
  const run = documents.length === 1 && named.length > 0 ? named : operations;
  const mutations = run.filter(([, type]) => type === 'mutation');
  if (mutations.length > 0) return { type: 'mutation', names: mutations.flatMap((found) => found.slice(2)) };
  const isQuery = run.length > 0 || documents.some((text) => /^\s*\{\s*\w+[\s({]/.test(text));
  return isQuery ? { type: 'query', names: run.flatMap((found) => found.slice(2)) } : undefined;
}

/** Some sites put the route in the query: `?rest_route=/wp/v2/tags`. */
export function routeOf(url: string): string {
  const { pathname, searchParams } = new URL(url);
  return (
    [...searchParams].find(([key, value]) => ROUTE_KEY.test(key) && /^\/?[\w-]+\/[\w/.-]*$/.test(value))?.[1] ??
    pathname
  );
}

function namesInBody({ method, body, headers = {} }: OutgoingRequest, fields: RequestField[]): string[] {
  const isSocket = method === 'WS';
  const naming = fields.filter(({ key, path }) => {
    if (isSocket) return path.length <= 2 && (path.length === 0 || NAMING_KEY.test(key) || SOCKET_NAMING_KEY.test(key));
    return NAMING_KEY.test(key) && path.length <= 3;
  });
  const firstWord = isSocket && fields.length === 0 ? /^\w+/.exec(body)?.[0] : undefined;
  const inEnvelope = /^<.*?\bBody>\s*<(?:\w+:)?(\w+)/s.exec(body)?.[1];
  const inHeader = (headers['x-amz-target'] ?? headers.soapaction)?.replaceAll('"', '').split(/[./#]/).at(-1);
  return [inHeader ?? inEnvelope, firstWord, ...naming.map(({ value }) => value)].filter(
    (name): name is string => name !== undefined && NAME.test(name),
  );
}

/** The last part of `team.inviteMember` or `posts/list`. If that is one word, its subject goes with it. */
function wordsOfName(name: string): string {
  const parts = name
    .split(/[./:]+/)
    .map(identifierWords)
    .filter(Boolean);
  return parts.slice(parts.at(-1)?.includes(' ') ? -1 : -2).join(' ');
}

export function operationOf(request: OutgoingRequest): Operation {
  const body = request.body.slice(0, LONGEST_BODY);
  const json = parseJson(body);
  const inBody = json === undefined ? fieldsOf(pairsIn(body)) : flatten(json, [], []);
  const isSocket = request.method === 'WS';
  const fields = isSocket ? inBody : [...inBody, ...fieldsOf(new URL(request.url).searchParams)];
  const segments = isSocket ? [] : routeOf(request.url).split('/').filter(Boolean);
  const parts = segments
    .filter((part) => !isId(part))
    .map((part) => part.replace(/\.(php|js|json|aspx?|ashx|do|cgi)$/, ''));
  const graphql = graphqlOf(fields);
  const calls = callsIn(json).filter((name) => NAME.test(name));
  const named = [...(graphql?.names ?? []), ...calls, ...namesInBody({ ...request, body }, fields)].filter(Boolean);
  const isMethod = (name = '') => /^(put|patch|delete|get)$/i.test(name);
  const overrides = [request.headers?.['x-http-method-override'], fields.find(({ key }) => key === 'method')?.value];
  const atEnd = VERSION_OR_PREFIX.test(parts.at(-1) ?? 'api') ? [] : (parts.at(-1)?.split(',') ?? []);
  const own = named.filter((name) => !isMethod(name) || !overrides.includes(name));
  return {
    method: (request.method === 'POST' && overrides.find(isMethod)?.toUpperCase()) || request.method,
    route: parts.map(identifierWords).filter((part) => part && !VERSION_OR_PREFIX.test(part)),
    hasId: segments.some(isId),
    followsId: isId(segments.at(-2)) && !isId(segments.at(-1)),
    names: [...new Set([...own, ...atEnd].map(wordsOfName))].filter(Boolean),
    calls: calls.map(wordsOfName),
    graphql: graphql?.type,
    fields,
    label: own[0],
  };
}

const withoutBoundary = (body: string) => body.slice(0, LONGEST_BODY).replace(/^--[-\w]+/gm, '');

/** The same for a request and its retry, which may carry a new time or a new id of its own. */
export function retryKey({ method, url, body }: OutgoingRequest): string {
  const volatile =
    /(?<=(?:time|timestamp|ts|date|_|nonce|attempt|retry|(?:request|msg|idempotency)[_-]?(?:id|key))(?:=|"\s*:\s*"?))[\w:.+-]+/gi;
  return `${method} ${url} ${withoutBoundary(body)}`.replace(volatile, '');
}

/** The same for the repeats of a poll, which differ only in counters, times and cursors. */
export function pollKey({ method, url, body }: OutgoingRequest): string {
  const [path, query = ''] = url.split('?', 2);
  return `${method} ${path} ${`${query} ${withoutBoundary(body).slice(0, 400)}`.replace(/[\w.-]*\d[\w.-]*/g, '')}`;
}
