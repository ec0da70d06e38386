// jsonc-parser's own `modify` reformats neighbouring lines, and drops the comments next to a property it removes.
import { type Node, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type Format, lineEnding } from './format';

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };
const COMMA_AFTER_COMMENTS = /^((?:\s|\/\/.*(?=[\r\n])|\/\*(?:[^*]|\*(?!\/))*\*\/)*),/;

export const jsonFormat: Format = {
  parse(text) {
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, OPTIONS);
    const [first] = errors;
    if (!first) return value === undefined ? {} : value;
    const line = text.slice(0, first.offset).split(/\r\n|\n|\r/).length;
    const problem = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
    throw new Error(`line ${line} is not valid JSON (${problem.toLowerCase()})`);
  },

  add(text, section, name, entry) {
    const root = parseTree(text, [], OPTIONS);
    if (!root) {
      const eol = lineEnding(text);
      return jsonFormat.add(`${text.trim() && text.trimEnd() + eol}{}${eol}`, section, name, entry);
    }
    const servers = property(root, section)?.children?.[1];
    return servers
      ? insertFirst(text, servers, 2, name, entry)
      : insertFirst(text, root, 1, section, { [name]: entry });
  },

  remove(text, section, name) {
    const servers = property(parseTree(text, [], OPTIONS), section)?.children?.[1];
    const ours = property(servers, name);
    if (!servers?.children || !ours) return text;
    const before = text.slice(0, ours.offset);
    const after = text.slice(ours.offset + ours.length);
    // A comment that ends the line before must keep its line break.
    const kept = /^,?[ \t]*[\r\n]/.test(after) ? before.trimEnd() : before;
    if (COMMA_AFTER_COMMENTS.test(after)) return kept + after.replace(COMMA_AFTER_COMMENTS, '$1');
    const previous = servers.children[servers.children.indexOf(ours) - 1];
    const end = previous ? previous.offset + previous.length : kept.length;
    return kept.slice(0, end) + kept.slice(end).replace(COMMA_AFTER_COMMENTS, '$1') + after;
  },
};

/** Of repeated keys, parsers keep the last. */
function property(object: Node | undefined, key: string): Node | undefined {
  return object?.children?.findLast(({ children }) => children?.[0]?.value === key);
}

function insertFirst(text: string, object: Node, depth: number, key: string, value: unknown): string {
  const eol = lineEnding(text);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const newLine = eol + unit.repeat(depth);
  const added = `${newLine}${JSON.stringify(key)}: ${JSON.stringify(value, null, unit).replaceAll('\n', newLine)}`;
  const inside = object.offset + 1;
  const at = inside + (/^[ \t]*\/\/.*/.exec(text.slice(inside))?.[0].length ?? 0);
  const closing = text[at] === '}' ? eol + unit.repeat(depth - 1) : '';
  return text.slice(0, at) + added + (object.children?.length ? ',' : closing) + text.slice(at);
}
