import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT = path.resolve(fileURLToPath(import.meta.url), '../../..');
export const BIN = path.join(PROJECT, 'dist/host/pillion.js');
export const EXTENSION = path.join(PROJECT, 'dist/extension');
