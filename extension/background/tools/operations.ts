// What a server can ask besides tools.
import { collectDetails, collectRows } from '#shared/protocol/collect';
import { askForFile, listDownloads } from '#shared/protocol/files';
import { readTrail } from '#shared/protocol/flows';
import { reportJob } from '#shared/protocol/jobs';
import type { Operation } from '#shared/protocol/operation';
import { prepareRows, runRow } from '#shared/protocol/rows';
import type { Call } from '../clients/call';
import { onTimeline } from '../person/timeline';
import { collectDetailsHandler } from './collect/details';
import { collectRowsHandler } from './collect/rows';
import { askForFileHandler, listDownloadsHandler } from './files';
import type { OperationHandler } from './handler';
import { prepareRowsHandler } from './jobs/prepare';
import { reportJobHandler } from './jobs/report';
import { runRowHandler } from './jobs/run-row';
import { readTrailHandler } from './jobs/trail';

interface ServedOperation extends Operation {
  run(input: never, call: Call): Promise<unknown>;
}

function served<Op extends Operation>(operation: Op, run: OperationHandler<Op>): ServedOperation {
  return { ...operation, run };
}

const OPERATIONS = [
  served(collectRows, (input, call) => onTimeline(call, 'collect', () => collectRowsHandler(input, call))),
  served(collectDetails, collectDetailsHandler),
  served(listDownloads, listDownloadsHandler),
  served(askForFile, askForFileHandler),
  served(reportJob, reportJobHandler),
  served(prepareRows, prepareRowsHandler),
  served(runRow, (input, call) => onTimeline(call, input.job?.key, () => runRowHandler(input, call))),
  served(readTrail, readTrailHandler),
];

export function findOperation(name: string): ServedOperation | undefined {
  return OPERATIONS.find((operation) => operation.name === name);
}
