import type { Call } from '../clients/call';
import type { ClientTab } from '../clients/client';

export async function protectTab(_call: Call, _tab: ClientTab): Promise<void> {}
