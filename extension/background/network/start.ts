import { startInterceptor } from './interceptor';
import { startPageWorld } from './page-world';
import { startSessions } from './sessions';

export function startNetwork(): void {
  startSessions();
  startInterceptor();
  startPageWorld();
}
