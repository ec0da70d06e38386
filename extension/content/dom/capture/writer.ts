// Collects text and controls into lines, and lines into regions.
import {
  type Block,
  type Control,
  type Formatting,
  isControl,
  isField,
  isRegion,
  type Line,
  type Region,
} from '#shared/snapshot/tree';
import { anchorOf } from './anchors';
import type { Context } from './context';

/** A label as it is compared with a name: without the marks around it. */
function bare(label: string): string {
  return label.replace(/[\s*:：]+/g, '').toLowerCase();
}

type Bullet = Pick<Line, 'level' | 'number'>;

export interface LastLink {
  control: Control;
  line: Line;
  address: string;
  isPicture: boolean;
  /** A picture with no description: any name that it has is a guess. */
  isMute: boolean;
}

export interface WriterListener {
  noteLine(context: Context, line: Line): void;
  noteLink(): void;
  /** A frame, a canvas or the like has been written. */
  noteEmptyRegion(): void;
  /** A line that was written earlier is about to lose a part. */
  noteRewrite(line: Line): void;
}

export class Writer {
  readonly #listener: WriterListener | undefined;
  #blocks: Block[];
  #line: Line | undefined;
  #link: LastLink | undefined;
  #text = '';
  #bullet: Bullet | undefined;

  constructor(blocks: Block[], listener?: WriterListener) {
    this.#blocks = blocks;
    this.#listener = listener;
  }

  /** Where finished lines go just now. */
  get blocks(): readonly Block[] {
    return this.#blocks;
  }

  get lastLink(): LastLink | undefined {
    return this.#link;
  }

  get isBetweenLines(): boolean {
    return !this.#line && !this.#bullet;
  }

  get endsInWord(): boolean {
    return this.#text !== '' && !this.#text.endsWith(' ');
  }

  text(text: string, context: Context): void {
    if (!this.#line && text.trim() === '' && context.kind !== 'code') return;
    const line = this.#start(context);
    this.#text += text;
    if (context.emphasis && text.trim()) (line.formatting ??= []).push([context.emphasis, text.trim()]);
  }

  /** Of the field that was just written. */
  formatting(stretches: Formatting[]): void {
    if (this.#line && stretches.length > 0) this.#line.formatting = [...(this.#line.formatting ?? []), ...stretches];
  }

  space(): void {
    if (this.#line && this.#line.kind !== 'code') this.#text += ' ';
  }

  control(control: Control, context: Context): void {
    const line = this.#start(context);
    this.#endText(line);
    if (isField(control.role)) this.#dropLabelBefore(line, control.name);
    line.parts.push(control);
  }

  /** A picture that links to the same place as the link next to it, and says no more, is the same control. */
  link(control: Control, { address, isPicture, isMute }: Omit<LastLink, 'control' | 'line'>, context: Context): void {
    this.#listener?.noteLink();
    const last = this.#link?.address === address ? this.#link : undefined;
    const adds = (one: Control, mute: boolean, other: Control) =>
      !!one.flags || (!mute && one.name !== '' && one.name !== other.name);
    if (last && isPicture && !adds(control, isMute, last.control)) return;
    if (last?.isPicture && !adds(last.control, last.isMute, control)) {
      this.#listener?.noteRewrite(last.line);
      last.line.parts = last.line.parts.filter((part) => part !== last.control);
    }
    this.control(control, context);
    this.#link = { control, address, isPicture, isMute, line: this.#start(context) };
  }

  /** The next line starts a list item; or, with no bullet, no longer does. */
  bullet(bullet?: Bullet): void {
    this.#bullet = bullet;
  }

  markHeading(level: number): void {
    if (this.#line?.parts.length === 1) Object.assign(this.#line, { kind: 'heading', level });
  }

  endLine(): void {
    const line = this.#line;
    if (!line) return;
    this.#endText(line);
    this.#line = undefined;
    const [first] = line.parts;
    if (!first) return;
    const previous = this.#blocks.at(-1);
    if (
      line.parts.length === 1 &&
      !isControl(first) &&
      previous &&
      !isRegion(previous) &&
      repeatsName(previous, first, isField)
    )
      return;
    this.#blocks.push(line);
  }

  add(block: Block): void {
    this.endLine();
    if (isRegion(block) && block.children.length === 0) this.#listener?.noteEmptyRegion();
    this.#blocks.push(block);
  }

  /** Adds what an earlier capture wrote. */
  takeOver(blocks: Block[], lastLink: LastLink | undefined): void {
    for (const block of blocks) this.#blocks.push(block);
    this.#link = lastLink ?? this.#link;
  }

  /** Writes into `blocks` until the returned function is called. */
  divert(blocks: Block[]): () => void {
    this.endLine();
    const outer = this.#blocks;
    this.#blocks = blocks;
    return () => {
      this.endLine();
      this.#blocks = outer;
    };
  }

  #start(context: Context): Line {
    if (this.#line) return this.#line;
    const line = newLine(context);
    if (this.#bullet && !line.kind) Object.assign(line, { kind: 'item' }, this.#bullet);
    else if (this.#bullet?.number) line.number = this.#bullet.number;
    this.#bullet = undefined;
    this.#line = line;
    this.#listener?.noteLine(context, line);
    return line;
  }

  #endText(line: Line): void {
    if (this.#text === '') return;
    const text = line.kind === 'code' ? this.#text.trimEnd() : this.#text.replace(/[\s\u200b]+/g, ' ').trim();
    this.#text = '';
    if (text && !repeatsName(line, text, () => true)) line.parts.push(text);
  }

  /** A field that is named after the text just before it says that text itself. */
  #dropLabelBefore(line: Line, name: string): void {
    const holder = line.parts.length > 0 ? line : this.#blocks.at(-1);
    if (!holder || isRegion(holder) || holder.kind === 'heading') return;
    const last = holder.parts.at(-1);
    if (!last || isControl(last) || last.length > name.length + 8 || bare(last) !== bare(name)) return;
    this.#listener?.noteRewrite(holder);
    holder.parts.pop();
    if (holder !== line && holder.parts.length === 0) this.#blocks.pop();
  }
}

function repeatsName(line: Line, text: string, counts: (role: string) => boolean): boolean {
  const last = line.parts.at(-1);
  return (
    !!last &&
    isControl(last) &&
    counts(last.role) &&
    text.length <= last.name.length + 8 &&
    bare(text) === bare(last.name)
  );
}

export function newLine(context: Context): Line {
  const line: Line = { parts: [], anchor: anchorOf(context.block) };
  if (context.kind) line.kind = context.kind;
  if (context.level) line.level = context.level;
  if (context.view !== 'out') line.inView = true;
  return placed(line, context);
}

export function placed<Placed extends Line | Region>(block: Placed, { item, behind }: Context): Placed {
  if (item) block.item = item;
  if (behind) block.behind = true;
  return block;
}
