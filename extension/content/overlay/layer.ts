// The overlay's elements. They are built and styled through the DOM and CSSOM, which no content security policy limits.
import { markOwnUi } from '../dom/own-ui';
import styles from './overlay.css?inline';

export interface Layer {
  host: HTMLElement;
  layer: HTMLElement;
  outline: HTMLElement;
  pointer: HTMLElement;
  caption: HTMLElement;
}

function part(name: string, ...children: HTMLElement[]): HTMLElement {
  const element = document.createElement('div');
  element.className = name;
  element.append(...children);
  return element;
}

export function createLayer(): Layer {
  const outline = part('outline');
  const caption = part('caption');
  const pointer = part('pointer', part('arrow'), caption);
  const layer = part('layer', outline, pointer);
  layer.popover = 'manual';
  layer.inert = true;

  const host = document.createElement('div');
  markOwnUi(host);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  const root = host.attachShadow({ mode: 'closed' });
  root.adoptedStyleSheets = [sheet];
  root.append(layer);
  return { host, layer, outline, pointer, caption };
}
