import type { ActApi, ActEvents } from './act';
import type { CollectApi } from './collect';
import type { DocumentsApi } from './documents';
import type { ExtrasApi } from './extras';
import type { FieldsApi, FieldsEvents } from './fields';
import type { GuardApi, GuardEvents } from './guard';
import type { JobsApi, JobsEvents } from './jobs';
import type { OverlayApi, OverlayEvents } from './overlay';
import type { PageWorldEvents } from './page-world';
import type { ReadApi } from './read';
import type { RunnerApi } from './runner';
import type { ViewApi } from './view';

/** What the worker can ask of a content script. */
export type ContentApi = ActApi &
  RunnerApi &
  ViewApi &
  ReadApi &
  CollectApi &
  DocumentsApi &
  FieldsApi &
  GuardApi &
  OverlayApi &
  JobsApi &
  ExtrasApi;

/** What a content script can tell or ask the worker. */
export type ContentEvents = ActEvents & FieldsEvents & GuardEvents & JobsEvents & OverlayEvents & PageWorldEvents;
