// The one layout of an outcome.

const NOTES_LISTED = 24;

export interface Report {
  /** What follows the tally on the first line: writes, and requests that failed or have not been answered. */
  requests: string[];
  /** What the steps removed or overwrote beyond their targets. It comes first, and is never shortened. */
  losses: string[];
  /** What the steps had to say, and what happened on the way: errors, downloads, new tabs. */
  notes: string[];
  /** Validation messages, and required fields that are still empty. */
  problems: string[];
  /** The difference or the new page, or why the page cannot be read. */
  changes: string;
  isUnchanged: boolean;
}

export function briefly(notes: string[]): string[] {
  if (notes.length <= NOTES_LISTED) return notes;
  return [...notes.slice(0, NOTES_LISTED), `${notes.length - NOTES_LISTED} more such notes`];
}

export function renderReport(tally: string, { requests, losses, notes, problems, changes }: Report): string {
  const headline = [tally, ...requests].filter(Boolean).join(' · ');
  return [headline, ...losses, ...notes, ...problems, changes].filter(Boolean).join('\n');
}

/** For a tool whose reply is about something else: only what there is to tell, which may be nothing. */
export function renderNews(report: Report): string {
  return renderReport('', report.isUnchanged ? { ...report, changes: '' } : report);
}
