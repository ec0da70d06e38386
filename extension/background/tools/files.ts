// What the server asks when a path lies outside the allowed folders.
import { asksPerson } from '#shared/policy/site-policy';
import type { askForFile, listDownloads } from '#shared/protocol/files';
import { ownDownloads } from '../person/own-downloads';
import { askFile } from '../person/approvals';
import type { OperationHandler } from './handler';

/** The tool call that needs the file has been running for a while, and must still have time to answer. */
const ANSWER_MS = 35_000;

export const listDownloadsHandler: OperationHandler<typeof listDownloads> = async (_, { client }) => {
  const items = await Promise.all(
    (await ownDownloads(client)).map((id) => chrome.downloads.search({ id, state: 'complete' })),
  );
  return items.flat().map(({ filename, fileSize, endTime = '' }) => ({
    path: filename,
    size: fileSize,
    endedAt: Date.parse(endTime) || 0,
  }));
};

export const askForFileHandler: OperationHandler<typeof askForFile> = async (file, call) => {
  // The other modes are for work that nobody attends.
  if (!asksPerson(call.settings.guard)) return 'unasked';
  return askFile({ ...call, deadline: Math.min(call.deadline, Date.now() + ANSWER_MS) }, file);
};
