// Reads the model's examples. Each line is `C or H|input|heading|control|value|fields|request|body`.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import type { StepWords } from '#shared/policy/facts';
import { operationOf, type WriteFacts } from '#shared/policy/operations';

export interface Example {
  /** The field of application that it comes from. */
  file: string;
  line: string;
  isCommit: boolean;
  words: StepWords;
  write: WriteFacts;
}

const FOLDER = path.join(import.meta.dirname, 'examples');
const text = z.string();
const Columns = z.tuple([
  z.enum(['C', 'H']),
  z.enum(['click', 'submit', 'choose', 'tick', 'type', 'enter']),
  text,
  text,
  text,
  text,
  text.regex(/^(WS|(POST|PUT|PATCH|DELETE) \/\S*)$/),
  text,
]);

export function parseExample(line: string, file = ''): Example {
  const columns = Columns.safeParse(line.split('|'));
  if (!columns.success) throw new Error(`${file} has a line that is not in the format:\n${line}`);
  const [kind, input, heading, control, value, fields, target, body] = columns.data;
  const [method = '', route = '/'] = target.split(' ');
  const request = { method, url: `https://app.example${route}`, body };
  const isNavigation = input === 'submit' && !/^[[{]/.test(body);
  const words = { input, heading, control, value, fields: fields.split(';').filter(Boolean) };
  return {
    file,
    line,
    isCommit: kind === 'C',
    words,
    write: { ...request, isNavigation, operation: operationOf(request) },
  };
}

export function readExamples(): Example[] {
  return fs
    .readdirSync(FOLDER)
    .sort()
    .flatMap((file) => {
      const lines = fs.readFileSync(path.join(FOLDER, file), 'utf8').split(/\r?\n/);
      return lines.filter(Boolean).map((line) => parseExample(line, file));
    });
}
