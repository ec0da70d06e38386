import { spawn, spawnSync } from 'node:child_process';
import { until } from './until';

export interface Display {
  env: Record<string, string>;
  stop(): void;
}

/** On Linux a headed browser gets a virtual screen, so that nothing else can take its focus. */
export function startDisplay(): Promise<Display> {
  if (process.platform !== 'linux') return Promise.resolve({ env: {}, stop() {} });
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1440x1000x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  function stop(): void {
    process.off('exit', stop);
    xvfb.kill();
  }
  process.on('exit', stop);
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error('Headed tests need Xvfb (on Debian: sudo apt install xvfb).'));
    xvfb.on('error', fail).on('exit', fail);
    xvfb.stdout.once('data', (number: Buffer) => {
      resolve({ env: { DISPLAY: `:${String(number).trim()}` }, stop });
    });
  });
}

/** Focus, raising and the browser's own shortcuts are real only under a window manager. It ends with its screen. */
export async function startWindowManager({ env }: Display): Promise<void> {
  const options = { env: { PATH: process.env.PATH, ...env }, stdio: 'ignore' } as const;
  spawn('openbox', ['--sm-disable'], options)
    .on('error', () => {})
    .unref();
  await until(() => spawnSync('xdotool', ['get_num_desktops'], options).status === 0).catch(() => {
    throw new Error('This test needs Openbox and xdotool (on Debian: sudo apt install openbox xdotool).');
  });
}
