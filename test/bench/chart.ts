import { CONTENDER_NAMES, type ContenderId } from './contenders/contender';
import { formatFigure, type Result } from './results';

/** Told apart by colour-blind readers too. */
const COLOURS: Record<ContenderId, string> = { pillion: '#0072b2', playwright: '#e69f00', devtools: '#8c8c8c' };
const IDS = Object.keys(COLOURS) as ContenderId[];
const MARGIN = 20;
const TOP = 62;
const PANEL = { width: 440, height: 92 };
const BAR = { longest: 330, height: 14, step: 18 };

function panel({ label, unit, cells }: Result, index: number): string {
  const largest = Math.max(1, ...Object.values(cells).filter((value) => typeof value === 'number'));
  const bars = IDS.map((id, line) => {
    const value = cells[id];
    const width = typeof value === 'number' ? Math.max(1, Math.round((value / largest) * BAR.longest)) : 0;
    const y = 8 + line * BAR.step;
    return `<rect y="${y}" width="${width}" height="${BAR.height}" fill="${COLOURS[id]}"/><text x="${width + 6}" y="${y + 12}">${formatFigure(value)}</text>`;
  });
  const at = `${MARGIN + (index % 2) * PANEL.width} ${TOP + Math.floor(index / 2) * PANEL.height}`;
  return `<g transform="translate(${at})"><text font-weight="bold">${label.replaceAll('`', '')}, ${unit}</text>${bars.join('')}</g>`;
}

/** A small panel, on a scale of its own, for each row that compares contenders. */
export function chart(results: Result[]): string {
  const compared = results.filter(({ cells }) => Object.keys(cells).length > 1);
  const width = 2 * (MARGIN + PANEL.width);
  const height = TOP + Math.ceil(compared.length / 2) * PANEL.height - 10;
  const legend = IDS.map((id, index) => {
    const x = MARGIN + index * 150;
    return `<rect x="${x}" y="16" width="14" height="14" fill="${COLOURS[id]}"/><text x="${x + 20}" y="28">${CONTENDER_NAMES[id]}</text>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" role="img">`,
    '<title>Pillion beside its peers. Shorter bars are better.</title>',
    '<rect width="100%" height="100%" fill="white"/>',
    ...legend,
    `<text x="${width - MARGIN}" y="28" text-anchor="end">Shorter is better</text>`,
    ...compared.map(panel),
    '</svg>\n',
  ].join('\n');
}
