import { parse, stringify, TomlError } from 'smol-toml';
import { type Format, lineEnding } from './format';

export const tomlFormat: Format = {
  parse(text) {
    try {
      return parse(text, { integersAsBigInt: 'asNeeded' });
    } catch (error) {
      throw error instanceof TomlError ? new Error(`line ${error.line} is not valid TOML`) : error;
    }
  },

  add(text, section, name, entry) {
    const eol = lineEnding(text);
    const table = `[${section}.${name}]\n${stringify(entry).trim()}\n`.replaceAll('\n', eol);
    return text.trim() ? text + (text.endsWith(eol) ? eol : eol + eol) + table : table;
  },

  remove(text, section, name) {
    const ownHeader = new RegExp(`^\\s*\\[\\s*["']?${section}["']?\\s*\\.\\s*["']?${name}["']?\\s*[.\\]]`);
    let inOwnTable = false;
    const kept = text.split(/(?<=\n)/).filter((line) => {
      if (/^\s*\[/.test(line)) inOwnTable = ownHeader.test(line);
      return !inOwnTable || /^\s*(#|$)/.test(line);
    });
    return kept.join('');
  },
};
