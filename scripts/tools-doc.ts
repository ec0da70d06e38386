// Rewrites the reference at the end of docs/tools.md from the tool contracts: npm run docs:tools
import fs from 'node:fs';
import { referenceIn, TOOLS_DOC } from './tools-doc/reference';

fs.writeFileSync(TOOLS_DOC, referenceIn(fs.readFileSync(TOOLS_DOC, 'utf8')));
