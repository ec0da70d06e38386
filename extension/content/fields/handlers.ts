import type { FieldsApi } from '#messages/fields';
import type { Handlers } from '#messages/rpc';
import { driverFor } from '../act/driver';
import { recheckFields, setField } from './set';
import { giveFiles } from './upload/give';
import { stageChunk, stageFiles } from './upload/staging';

export const fieldHandlers: Handlers<FieldsApi> = {
  setField: (request, context) => setField(request, driverFor(context), context.secrets),
  recheckFields,
  stageFiles: ({ files }) => stageFiles(files),
  stageChunk: ({ index, data }) => stageChunk(index, data),
  giveFiles: ({ node, chooserEvent }, context) => giveFiles(node, chooserEvent, driverFor(context)),
};
