// Writes the weights of the guard's model from its examples.
import fs from 'node:fs';
import { readExamples } from './guard-model/examples';
import { train } from './guard-model/train';

const examples = readExamples();
const weights = train(examples);
const lines = Array.from(weights, ([name, weight]) => `${weight} ${name}`);
fs.writeFileSync(
  new URL('../shared/policy/model/weights.ts', import.meta.url),
  `// Written by \`npm run train:guard\`. A weight above zero speaks for a commit.\nexport const WEIGHTS = \`\n${lines.join('\n')}\n\`;\n`,
);
console.log(`${examples.length} examples gave ${weights.size} weights.`);
