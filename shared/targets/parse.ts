import { PillionError } from '../protocol/errors';

export type Target =
  | { kind: 'ref'; ref: string }
  | { kind: 'css'; selector: string }
  | { kind: 'xy'; x: number; y: number }
  | { kind: 'cell'; row: string; column: string }
  /** `isWhole`: a longer text that only contains it does not match. */
  | { kind: 'text'; text: string; role?: string; isWhole?: true };

const ROLES = new Set(
  `alert article button canvas cell checkbox clickable combobox date dialog editor file form frame grid group heading image img link list
  listbox main menu menuitem menuitemcheckbox menuitemradio nav option radio radiogroup region row searchbox select slider spinbutton status switch tab table
  tabpanel textbox tree treeitem`.split(/\s+/),
);

export function parseTarget(written: string): Target {
  const target = written.trim();
  if (target === '') throw new PillionError('bad_args', 'A target is empty. Give a ref such as e12, or a label.');
  // Models also copy a ref with its brackets, or the whole item.
  const ref = /^(e\d+)$|^\[(e\d+)(?: .*)?\]$/s.exec(target);
  if (ref) return { kind: 'ref', ref: ref[1] ?? ref[2] ?? '' };
  if (/^text=./s.test(target)) return { kind: 'text', text: target.slice(5) };
  if (/^exact=./s.test(target)) return { kind: 'text', text: target.slice(6), isWhole: true };
  if (/^css=./s.test(target)) return { kind: 'css', selector: target.slice(4) };
  if (target.startsWith('xy=')) {
    const point = /^xy=\s*(\d+(?:\.\d+)?)\s*,\s*(\d+(?:\.\d+)?)$/.exec(target);
    if (!point) throw new PillionError('bad_args', 'A point is written xy=640,360.');
    return { kind: 'xy', x: Number(point[1]), y: Number(point[2]) };
  }
  if (target.startsWith('cell=')) {
    const [, row = '', column = ''] = /^cell=(.*) \| (.*)$/s.exec(target) ?? /^cell=(.*)\|(.*)$/s.exec(target) ?? [];
    if (!row.trim() || !column.trim())
      throw new PillionError('bad_args', 'A cell is written cell=ROW | COLUMN: a text of the row, and a heading.');
    return { kind: 'cell', row: row.trim(), column: column.trim() };
  }
  const [, role = '', text = ''] = /^([a-z]+):\s*(.*)$/s.exec(target) ?? [];
  return ROLES.has(role) ? { kind: 'text', text, role } : { kind: 'text', text: target };
}
