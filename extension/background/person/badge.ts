import browser from 'webextension-polyfill';
import { unanswered } from './requests';
import { runState } from './run-state';

const AMBER = '#ffc857';
const RED = '#b3261e';

async function badge(): Promise<{ text: string; color: string; title: string }> {
  const state = await runState();
  const waiting = unanswered().length;
  if (state === 'stopped') return { text: 'off', color: RED, title: 'Pillion is stopped' };
  if (waiting > 0) return { text: String(waiting), color: AMBER, title: 'Pillion needs you' };
  if (state === 'paused') return { text: 'II', color: AMBER, title: 'Pillion is paused' };
  return { text: '', color: AMBER, title: 'Pillion' };
}

export async function updateBadge(): Promise<void> {
  const { text, color, title } = await badge();
  await Promise.all([
    browser.action.setBadgeText({ text }),
    browser.action.setBadgeBackgroundColor({ color }),
    browser.action.setTitle({ title }),
  ]);
}
