import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import type { Command, Update, Views } from '#messages/ui';

const RECONNECT_MS = 250;

export type Send = (command: Command) => void;

/** The worker's live view for this page. Connecting again wakes a worker that was stopped. */
export function useView<Name extends keyof Views>(name: Name): { view?: Views[Name]; problem?: string; send: Send } {
  const [view, setView] = useState<Views[Name]>();
  const [problem, setProblem] = useState<string>();
  const port = useRef<browser.Runtime.Port | undefined>(undefined);
  const unsent = useRef<Command[]>([]);

  useEffect(() => {
    let reconnecting: ReturnType<typeof setTimeout> | undefined;
    const connect = () => {
      const opened = browser.runtime.connect({ name });
      port.current = opened;
      opened.onMessage.addListener((message) => {
        const update = message as Update<Views[Name]>;
        if ('view' in update) setView(update.view);
        else setProblem(update.problem);
      });
      opened.onDisconnect.addListener(() => {
        port.current = undefined;
        reconnecting = setTimeout(connect, RECONNECT_MS);
      });
      for (const command of unsent.current.splice(0)) opened.postMessage(command);
    };
    connect();
    return () => {
      clearTimeout(reconnecting);
      port.current?.disconnect();
    };
  }, [name]);

  const send = useCallback<Send>((command) => {
    setProblem(undefined);
    if (port.current) port.current.postMessage(command);
    else unsent.current.push(command);
  }, []);

  return { view, problem, send };
}
