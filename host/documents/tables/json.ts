import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { PillionError } from '#shared/protocol/errors';
import { tableOf } from './grid';
import { nameColumns, type Table } from './table';

const EXAMPLE = 'such as [{"Name": "Ana"}]';

const childrenOf = (node: Node) => node.children ?? [];

function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (tree && !error) return tree;
  const line = text.slice(0, error?.offset).split('\n').length;
  const why = error ? `${printParseErrorCode(error.error)} in line ${line}` : 'it is empty';
  throw new PillionError('bad_args', `is not valid JSON (${why}). Give a list of objects, ${EXAMPLE}.`);
}

/** The list itself, or the only list in an object that wraps it. */
function listIn(tree: Node): Node[] {
  const values =
    tree.type === 'object' ? childrenOf(tree).flatMap((property) => childrenOf(property).slice(1)) : [tree];
  const [list, ...others] = values.filter(({ type }) => type === 'array');
  if (list && others.length === 0) return childrenOf(list);
  throw new PillionError('bad_args', `is not a list of objects, ${EXAMPLE}.`);
}

/** A list of objects or of lists, or an object on each line. */
export function parseJsonTable(saved: string): Table {
  const text = /^\s*\{.*\}\s*\n\{/.test(saved) ? `[${saved.replace(/\}(?=\r?\n)/g, '},')}]` : saved;
  // A number is taken as it is written, since JSON.parse would round a long id and drop the zero of 12.50.
  const cellOf = (node: Node | undefined): string => {
    if (!node || node.type === 'null') return '';
    return node.type === 'string' ? String(node.value) : text.slice(node.offset, node.offset + node.length);
  };
  const items = listIn(treeOf(text));
  if (items.length > 0 && items.every(({ type }) => type === 'array')) {
    return tableOf(
      items.map((item) => childrenOf(item).map(cellOf)),
      { delimited: false },
    );
  }
  const odd = items.findIndex(({ type }) => type !== 'object');
  if (odd >= 0)
    throw new PillionError('bad_args', `has an item, number ${odd + 1}, that is not an object, ${EXAMPLE}.`);
  const records = items.map(
    (item) => new Map(childrenOf(item).map(({ children = [] }) => [cellOf(children[0]), cellOf(children[1])])),
  );
  const keys = [...new Set(records.flatMap((record) => [...record.keys()]))];
  const rows = records
    .map((record, index) => ({ number: index + 1, cells: keys.map((key) => record.get(key) ?? '') }))
    .filter(({ cells }) => cells.some((cell) => cell.trim() !== ''));
  return { title: [], columns: nameColumns(keys), rows, notes: [] };
}
