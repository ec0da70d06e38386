// A block editor has an editable element for each block. An edit of one may split it or replace it.
import { FORMAT_MARKUP, type Format } from '#shared/values/formats';
import { isEditingHost } from '../../dom/field-kinds';
import { isRendered } from '../elements';
import { editableText } from './text-map';

const FORMATS = Object.keys(FORMAT_MARKUP) as Format[];
/** A block may be of these kinds as a whole. */
const BLOCK_FORMATS: Format[] = ['heading', 'list', 'code', 'quotation', 'table'];

export function editingHostsIn(root: ParentNode): HTMLElement[] {
  const candidates = [...root.querySelectorAll('body, [contenteditable]')];
  return candidates.filter(isEditingHost).filter(isRendered);
}

export function formatsIn(hosts: Element[]): Format[] {
  return FORMATS.flatMap((format) =>
    hosts.flatMap((host) => [...host.querySelectorAll(FORMAT_MARKUP[format])].map(() => format)),
  );
}

/** Also those that the blocks have by what they are, or lie in. */
export function formatsOfBlocks(hosts: Element[]): Format[] {
  const outer = BLOCK_FORMATS.filter((format) => hosts.some((host) => host.closest(FORMAT_MARKUP[format])));
  return [...formatsIn(hosts), ...outer];
}

/** Tells what has become of the blocks being edited since it was made. */
export class BlockWatch {
  readonly #root: ParentNode;
  readonly #edited: Element[];
  /** By text, since an editor may draw any block anew. */
  readonly #others: { host: Element; text: string }[];

  constructor(edited: Element[]) {
    this.#edited = edited;
    this.#root = (edited[0]?.getRootNode() ?? document) as ParentNode;
    this.#others = editingHostsIn(this.#root)
      .filter((host) => !edited.includes(host))
      .map((host) => ({ host, text: editableText(host) }));
  }

  /** The blocks that now stand where the edited ones were. */
  written(): Element[] {
    const gone = this.#others.filter(({ host }) => !host.isConnected).map(({ text }) => text);
    const known = new Set(this.#others.map(({ host }) => host));
    return editingHostsIn(this.#root).filter((host) => {
      if (known.has(host)) return false;
      const index = this.#edited.includes(host) ? -1 : gone.indexOf(editableText(host));
      if (index >= 0) gone.splice(index, 1);
      return index < 0;
    });
  }
}
