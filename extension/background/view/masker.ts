import { maskSecrets } from '#shared/policy/mask';
import { type Block, isControl, isRegion, type Line, type Region } from '#shared/snapshot/tree';

/** Masks secrets in a tree, and remembers its lines, since most of them are in the next tree as well. */
export class Masker {
  #secrets = '';
  #lines = new WeakMap<Line, Line>();

  mask(root: Region, secrets: string[]): Region {
    if (secrets.length === 0) return root;
    if (this.#secrets !== secrets.join('\0')) [this.#secrets, this.#lines] = [secrets.join('\0'), new WeakMap()];
    const masked = (text: string) => maskSecrets(text, secrets);
    const maskRegion = (region: Region): Region => ({
      ...region,
      name: region.name && masked(region.name),
      children: region.children.map(maskBlock),
    });
    const maskBlock = (block: Block): Block => {
      if (isRegion(block)) return maskRegion(block);
      const line = this.#lines.get(block) ?? maskLine(block, masked);
      this.#lines.set(block, line);
      return line;
    };
    return maskRegion(root);
  }
}

function maskLine(line: Line, masked: (text: string) => string): Line {
  const parts = line.parts.map((part) => {
    if (!isControl(part)) return masked(part);
    const { name, value, href } = part;
    return { ...part, name: masked(name), value: value && masked(value), href: href && masked(href) };
  });
  return { ...line, parts, formatting: line.formatting?.map(([format, text]) => [masked(format), masked(text)]) };
}
