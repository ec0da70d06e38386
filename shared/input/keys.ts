import { PillionError } from '../protocol/errors';

export type Modifier = 'Alt' | 'Control' | 'Meta' | 'Shift';

/** One key going down and up on a US keyboard. `text` is what it types. */
export interface Keystroke {
  key: string;
  code: string;
  keyCode: number;
  text?: string;
  modifiers: Modifier[];
}

const COMMAND_KEY: Modifier = /Mac/.test(
  (globalThis as { navigator?: { userAgent?: string } }).navigator?.userAgent ?? '',
)
  ? 'Meta'
  : 'Control';

const MODIFIERS = new Map<string, Modifier>(
  Object.entries({
    alt: 'Alt',
    option: 'Alt',
    control: 'Control',
    ctrl: 'Control',
    meta: 'Meta',
    cmd: 'Meta',
    command: 'Meta',
    shift: 'Shift',
    mod: COMMAND_KEY,
    controlormeta: COMMAND_KEY,
  } as const),
);

const NAMED_KEYS: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`F${i + 1}`, 112 + i])),
};

const ALIASES = new Map(
  Object.entries({
    return: 'Enter',
    numpadenter: 'Enter',
    esc: 'Escape',
    del: 'Delete',
    space: ' ',
    spacebar: ' ',
    plus: '+',
    up: 'ArrowUp',
    down: 'ArrowDown',
    left: 'ArrowLeft',
    right: 'ArrowRight',
    ...Object.fromEntries(Object.keys(NAMED_KEYS).map((name) => [name.toLowerCase(), name])),
  }),
);

/** Each key's code and key code, and what it types without and with Shift. */
const TYPING_KEYS: [code: string, keyCode: number, characters: string][] = [
  ['Space', 32, ' '],
  ['Semicolon', 186, ';:'],
  ['Equal', 187, '=+'],
  ['Comma', 188, ',<'],
  ['Minus', 189, '-_'],
  ['Period', 190, '.>'],
  ['Slash', 191, '/?'],
  ['Backquote', 192, '`~'],
  ['BracketLeft', 219, '[{'],
  ['Backslash', 220, '\\|'],
  ['BracketRight', 221, ']}'],
  ['Quote', 222, '\'"'],
  ...Array.from(')!@#$%^&*(', (shifted, digit): [string, number, string] => [
    `Digit${digit}`,
    48 + digit,
    digit + shifted,
  ]),
  ...Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (letter, i): [string, number, string] => [
    `Key${letter}`,
    65 + i,
    letter.toLowerCase() + letter,
  ]),
];

function namedKey(key: string, modifiers: Modifier[]): Keystroke {
  return { key, code: key, keyCode: NAMED_KEYS[key] ?? 0, text: key === 'Enter' ? '\r' : undefined, modifiers };
}

function characterKey(character: string): Keystroke {
  if (character === '\n') return namedKey('Enter', []);
  if (character === '\t') return namedKey('Tab', []);
  const [code = '', keyCode = 0, characters = ''] = TYPING_KEYS.find((key) => key[2].includes(character)) ?? [];
  return { key: character, code, keyCode, text: character, modifiers: characters[1] === character ? ['Shift'] : [] };
}

export function keystrokesOf(text: string): Keystroke[] {
  return Array.from(text.replace(/\r\n?/g, '\n'), characterKey);
}

export function parseModifiers(text: string): Modifier[] {
  return text
    .split(/[+,\s]+/)
    .filter(Boolean)
    .map((name) => {
      const modifier = MODIFIERS.get(name.toLowerCase());
      if (!modifier)
        throw new PillionError(
          'bad_args',
          `${JSON.stringify(name)} is no modifier key. Use Control, Shift, Alt, Meta or Mod.`,
        );
      return modifier;
    });
}

/** Reads `Enter`, `Space`, `a` or `Control+Shift+k`. */
export function parseChord(chord: string): Keystroke {
  const [, held = '', name = ''] = /^(.+\+)?\s*(.+)$/su.exec(chord.trim() || chord) ?? [];
  const modifiers = parseModifiers(held);
  const key = ALIASES.get(name.toLowerCase()) ?? name;
  const isShortcut = modifiers.some((modifier) => modifier !== 'Shift');
  if (Object.hasOwn(NAMED_KEYS, key)) return { ...namedKey(key, modifiers), ...(isShortcut && { text: undefined }) };
  if (Array.from(key).length !== 1) {
    throw new PillionError(
      'bad_args',
      `${JSON.stringify(chord.slice(0, 40))} is no key. Give keys or chords, such as Enter or "Home Shift+End"; type enters text.`,
    );
  }
  const shifted = TYPING_KEYS.find(([, , characters]) => characters[0] === key)?.[2][1] ?? key;
  const stroke = characterKey(modifiers.includes('Shift') ? shifted : isShortcut ? key.toLowerCase() : key);
  return {
    ...stroke,
    modifiers: [...new Set([...modifiers, ...stroke.modifiers])],
    text: isShortcut ? undefined : stroke.text,
  };
}

/** Splits `Home Shift+End` into its chords. Spaces around a modifier's `+` belong to the chord. */
export function splitChords(keys: string): string[] {
  if (keys.trim() === '') return [keys];
  const joined = keys.replace(/([a-z]+)\s*\+\s*(?=\S)/gi, (whole, name: string) =>
    MODIFIERS.has(name.toLowerCase()) ? `${name}+` : whole,
  );
  return joined.trim().split(/\s+/);
}

/** The chord in its one spelling, for whatever must recognise it. */
export function chordName({ key, modifiers }: Keystroke): string {
  return [...modifiers, key === ' ' ? 'Space' : key].join('+');
}

const EDITING_COMMANDS = new Map(Object.entries({ a: 'selectAll', z: 'undo', Z: 'redo', y: 'redo' }));

function hasCommandKey({ modifiers }: Keystroke): boolean {
  return (modifiers.includes('Control') || modifiers.includes('Meta')) && !modifiers.includes('Alt');
}

export function editingCommand(stroke: Keystroke): string | undefined {
  return hasCommandKey(stroke) ? EDITING_COMMANDS.get(stroke.key) : undefined;
}

export function usesClipboard(stroke: Keystroke): boolean {
  if (stroke.key === 'Insert') return stroke.modifiers.length > 0;
  if (stroke.key === 'Delete') return stroke.modifiers.join() === 'Shift';
  return hasCommandKey(stroke) && /^[cxvV]$/.test(stroke.key);
}
