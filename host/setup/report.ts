import { explainError } from '../system-error';

/** A `fail` stops Pillion from working and makes the command exit with 1. A `note` does neither. */
export interface Finding {
  level: 'ok' | 'note' | 'fail';
  text: string;
  fix?: string;
}

export const ok = (text: string): Finding => ({ level: 'ok', text });
export const note = (text: string, fix?: string): Finding => ({ level: 'note', text, fix });
export const fail = (text: string, fix: string): Finding => ({ level: 'fail', text, fix });

export function hasFailure(findings: Finding[]): boolean {
  return findings.some(({ level }) => level === 'fail');
}

/** Prints findings as they come, and gives the exit code. */
export async function runCommand(
  argv: string[],
  usage: string,
  steps: () => Iterable<Finding> | AsyncIterable<Finding>,
): Promise<number> {
  if (argv.includes('--help') || argv.includes('-h')) {
    console.log(usage);
    return 0;
  }
  const findings: Finding[] = [];
  try {
    for await (const finding of steps()) {
      findings.push(finding);
      const lines = [finding.text, finding.fix].filter(Boolean).join('\n').trimEnd();
      console.log(finding.level.padEnd(6) + lines.replaceAll('\n', '\n      '));
    }
  } catch (error) {
    const badFlag = error instanceof Error && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS');
    console.error(badFlag ? `${error.message}\n\n${usage}` : explainError(error));
    return 1;
  }
  return hasFailure(findings) ? 1 : 0;
}
