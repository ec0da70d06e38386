// The frame's kept capture: read again only where it may have changed or will be printed, and sent as a difference.
import type { Captured, CaptureRequest } from '#messages/view';
import { deltaBetween } from '#shared/snapshot/delta';
import type { Region } from '#shared/snapshot/tree';
import { capture, type Capture } from '../dom/capture/capture';
import { inOnePass } from '../dom/pass';
import { elementOf } from '../dom/registry';
import { forgetPlainContainers } from '../dom/tree';
import { changeLog, keptWithLog } from './change-log';
import { noteControl } from './kept-names';
import { PieceKeeper, type Pieces } from './piece-keeper';
import { checkSurroundings } from './surroundings';

interface Model {
  pieces: Pieces;
  /** The tree that the worker was last sent. */
  sent?: { revision: string; root: Region };
}

const modelOf = keptWithLog((): Model => ({ pieces: new WeakMap() }));

export function captureForWorker(request: CaptureRequest): Captured {
  if (!request.scope) return capturePage(request);
  const { scope, byText, addresses } = request;
  return asSent(inOnePass(() => capture(elementOf(scope), { byText, addresses })));
}

function capturePage(request: CaptureRequest): Captured {
  const { reread, revision: known, addresses } = request;
  const log = changeLog();
  const model = modelOf(log);
  if (!reread) {
    model.pieces = new WeakMap();
    forgetPlainContainers();
  }
  checkSurroundings(log);
  const keeper = new PieceKeeper(model.pieces, log, new Set(reread));
  const onControl = noteControl(log, keeper.readAt);
  const captured = inOnePass(() => capture(undefined, { addresses, keeper, onControl }));
  if (keeper.isSpoilt) return capturePage({ addresses });

  const base = model.sent?.revision === known ? model.sent : undefined;
  const revision = crypto.getRandomValues(new Uint32Array(2)).join();
  model.sent = { revision, root: captured.root };
  return {
    ...asSent(captured, base?.root),
    revision,
    ...(keeper.hasReused && { read: [...keeper.readAnchors] }),
  };
}

function asSent({ root, ...facts }: Capture, base?: Region): Captured {
  return { ...facts, delta: deltaBetween(base, root) };
}
