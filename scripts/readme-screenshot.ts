// Photographs a real browser while a real client works in it, for docs/images. Needs Xvfb and ImageMagick.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PROJECT } from '../test/support/paths';
import { openSidePanel, PAGES, requestWindow } from '../test/support/person';
import { Stage } from '../test/support/stage';

/** Long enough for the cursor to arrive, and short enough for it not to fade. */
const GLIDE_MS = 800;
const BOOK = [{ action: 'click', target: 'Book and pay' }];
/** A bare X server's default font is far wider than that of any desktop. */
const FONTS = `<fontconfig>${['sans', 'sans-serif', 'system-ui']
  .map(
    (family) =>
      `<alias binding="strong"><family>${family}</family><prefer><family>Liberation Sans</family></prefer></alias>`,
  )
  .join('')}</fontconfig>`;

const image = (name: string) => path.join(PROJECT, 'docs', 'images', name);

// Without --test-type, a browser started by root warns of its flags in a bar of its own.
const stage = new Stage({ headed: true, browserArgs: ['--test-type'] });
try {
  writeFileSync(path.join(stage.home, '.fonts.conf'), FONTS);
  await stage.start();
  const site = await stage.site({ '/': readFileSync(path.join(PROJECT, 'scripts', 'readme-screenshot.html'), 'utf8') });
  const panel = await openSidePanel(stage);
  const agent = await stage.agent(['--guard', 'ask', '--watch', 'follow'], { name: 'My agent' });
  const url = site.other.replace('localhost', 'pottery.localhost');
  await agent.call('navigate', { url });
  await stage.browser.command(url, 'Page.bringToFront');
  await stage.browser.closeTabs('about:blank', `${PAGES}welcome.html`);
  await agent.call('fill', {
    fields: [
      { target: 'Name', value: 'Sam Sample' },
      { target: 'Email', value: 'sam@example.org' },
      { target: 'Workshop', value: 'Wheel throwing' },
      { target: 'Date', value: '2027-03-13' },
      { target: 'Notes', value: 'First time at the wheel. Left-handed.' },
      { target: 'Borrow an apron', value: 'true' },
    ],
  });
  await agent.attempt('act', { steps: BOOK });
  await panel.sees(/Held/);
  await sleep(GLIDE_MS);
  execFileSync('import', ['-window', 'root', '-trim', '+repage', '-strip', image('at-work.png')], {
    env: stage.screenEnv,
  });

  const booking = agent.attempt('act', { steps: BOOK, allowSubmit: true });
  const approval = await requestWindow(stage, 'Allow once');
  await sleep(2 * GLIDE_MS);
  writeFileSync(
    image('approval.png'),
    (await stage.browser.command(approval.url, 'Page.captureScreenshot')).data,
    'base64',
  );
  await approval.click('No');
  await booking;
} finally {
  await stage.stop();
}
