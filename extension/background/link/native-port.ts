// The port to the relay. While it is open the browser keeps this worker alive.
import browser from 'webextension-polyfill';
import { ChunkJoiner, toChunks } from '#shared/protocol/chunks';
import { NATIVE_HOST_NAME, PROTOCOL_VERSION } from '#shared/protocol/identity';
import { type FromRelay, fromRelay, type ToRelay } from '#shared/protocol/relay';
import { type LinkStatus, setLinkStatus } from '../browser/link-status';
import { browserProfile, profileRenamed } from '../browser/profile';
import { dropAbsentClients } from '../clients/registry';
import { saveFlowsThrough } from './flow-saving';
import { Peer } from './peer';

const RETRY_MS = { first: 200, longest: 4000 };
/** The shortest period allowed. It wakes a worker that the browser has stopped. */
const WAKE_MINUTES = 0.5;

let isOpen = false;
let retryMs = RETRY_MS.first;

function problemOf(cause: string): Omit<LinkStatus, 'connected'> {
  if (/not found/i.test(cause)) return { problem: 'The browser has no Pillion host registered.', fix: 'install' };
  if (/system administrator/i.test(cause))
    return {
      problem: `A browser policy forbids Pillion's host. Your administrator can add ${NATIVE_HOST_NAME} to NativeMessagingAllowlist.`,
    };
  if (/forbidden/i.test(cause))
    return { problem: 'The registered host belongs to another copy of this extension.', fix: 'install' };
  return { problem: `The host stopped (${cause.replace(/\.$/, '')}).`, fix: 'doctor' };
}

function connect(): void {
  if (isOpen) return;
  isOpen = true;
  const port = chrome.runtime.connectNative(NATIVE_HOST_NAME);
  const closed = new AbortController();
  const joiner = new ChunkJoiner();
  const peers = new Map<number, Peer>();
  const flowSaved = saveFlowsThrough(post, closed.signal);

  function post(message: ToRelay): void {
    if (!closed.signal.aborted) for (const part of toChunks(message)) port.postMessage(part);
  }

  async function hello(): Promise<void> {
    post({
      type: 'hello',
      protocol: PROTOCOL_VERSION,
      version: browser.runtime.getManifest().version,
      profile: await browserProfile(),
    });
  }

  function receive(message: FromRelay): void {
    if (message.type === 'ready') {
      retryMs = RETRY_MS.first;
      const problem = `The host (${message.version}) and this extension are of different releases. Reload the extension at chrome://extensions. If that does not help, install the newer release again.`;
      return setLinkStatus(message.protocol === PROTOCOL_VERSION ? { connected: true } : { connected: false, problem });
    }
    if (message.type === 'flow-saved') return flowSaved(message);
    const id = message.peer;
    const peer = peers.get(id) ?? new Peer((reply) => post({ type: 'to-peer', peer: id, message: reply }));
    peers.set(id, peer);
    if (message.type === 'from-peer') return peer.receive(message.message);
    peers.delete(id);
    void peer.close({ hasLeft: true });
  }

  port.onMessage.addListener((part: unknown) => {
    const message = fromRelay.safeParse(joiner.push(part)).data;
    if (message) receive(message);
  });
  port.onDisconnect.addListener(() => {
    isOpen = false;
    closed.abort();
    setLinkStatus({ connected: false, ...problemOf(chrome.runtime.lastError?.message ?? 'no reason given') });
    for (const peer of peers.values()) void peer.close({ hasLeft: false });
    setTimeout(connect, retryMs);
    retryMs = Math.min(2 * retryMs, RETRY_MS.longest);
  });
  profileRenamed.on(() => void hello(), closed.signal);
  void hello();
}

export function startLink(): void {
  // Listening is what makes the browser start the worker with the profile.
  browser.runtime.onStartup.addListener(connect);
  browser.alarms.onAlarm.addListener(() => {
    connect();
    dropAbsentClients();
  });
  void browser.alarms.create('wake', { periodInMinutes: WAKE_MINUTES });
  connect();
}
