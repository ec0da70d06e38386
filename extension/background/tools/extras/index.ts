import { allClients } from '../../clients/registry';
import { rulesChanged } from '../../person/rules';
import { auditHandler } from './audit/handler';
import { attachmentBegan } from '../../network/sessions';
import { recordBodies } from './diagnostics/bodies';
import { recordConsole } from './diagnostics/console-log';
import { diagnosticsHandler } from './diagnostics/handler';
import { emulateHandler } from './emulate/handler';
import { emulation } from './emulate/setting';
import { networkHandler } from './network/handler';
import { answerMocks, shaping } from './network/setting';
import { pdfHandler } from './pdf';
import { evaluateHandler } from './scripts/evaluate';
import { dropForbiddenInjections, injectHandler, injections } from './scripts/inject';
import { storageHandler } from './storage';

export { reloadServedTabs } from './reload';

export const extraHandlers = {
  diagnostics: diagnosticsHandler,
  evaluate: evaluateHandler,
  network: networkHandler,
  storage: storageHandler,
  emulate: emulateHandler,
  pdf: pdfHandler,
  audit: auditHandler,
  inject: injectHandler,
};

export function startExtras(): void {
  answerMocks();
  attachmentBegan.on(({ tabId, ended }) => {
    for (const listen of [recordConsole, recordBodies]) listen(tabId, ended);
  });
  rulesChanged.on(() => {
    for (const tab of allClients().flatMap((client) => client.workingTabs()))
      dropForbiddenInjections(tab).catch(() => {});
  });
  for (const setting of [shaping, emulation, injections]) setting.start();
}
