import { startInterceptor } from './interceptor';
import { startPageWorld } from './page-world';
import { startParking } from './parking';
import { startSessions } from './sessions';
import { startSiteWorkers } from './site-workers';

export function startNetwork(): void {
  startSessions();
  startInterceptor();
  startParking();
  startPageWorld();
  startSiteWorkers();
}
