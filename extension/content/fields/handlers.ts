import type { FieldsApi } from '#messages/fields';
import type { Handlers } from '#messages/rpc';
import { driverFor } from '../runner/driver';
import { findCell } from './cells/find';
import { editField } from './edit';
import { fieldDriver } from './field-driver';
import { recheckFields, setField } from './set';
import { giveFiles } from './upload/give';
import { stageChunk, stageFiles } from './upload/staging';

export const fieldHandlers: Handlers<FieldsApi> = {
  setField: (request, context) =>
    (request.wanted.edit ? editField : setField)(request, driverFor(context), context.secrets),
  findCell: (query, context) => findCell(query, fieldDriver(driverFor(context))),
  recheckFields,
  stageFiles: ({ files }) => stageFiles(files),
  stageChunk: ({ index, data }) => stageChunk(index, data),
  giveFiles: ({ node, chooserEvent }, context) => giveFiles(node, chooserEvent, fieldDriver(driverFor(context))),
};
