import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isUnsafeToFetch, judgeAddress, judgeLink } from '#shared/policy/addresses';
import { readLabel } from '#shared/policy/wording';

const SITE = 'https://app.example';

test.each([
  '/post.php?post=1&action=trash&_wpnonce=ab12cd34ef',
  '/edit.php?delete_all=Empty+Trash&_wpnonce=ab12cd34ef',
  '/plugins.php?action=frobnicate&_wpnonce=ab12cd34ef',
  '/index.php?do=remove&item=4',
  '/list?delete=7',
  '/items/7/delete',
  '/items/delete/7',
  '/deleteUser.php?id=3',
  '/orders/1042/cancel',
  '/posts/9/publish',
  '/beitrag/9/loeschen',
  '/unsubscribe?u=ana',
  '/invites/accept?token=9f8e7d6c5b4a',
  '/course/mod.php?hide=12&sesskey=Ab3dE6gH9j',
])('opening %s is a commit', (path) => {
  expect(judgeAddress(SITE + path).kind).toBe('commit');
});

test.each([
  '/post.php?post=1&action=edit',
  '/edit.php?s=rain&action=-1&_wpnonce=ab12cd34ef',
  '/edit.php?post_status=trash&deleted=1',
  '/?p=4&preview=true&preview_nonce=ab12cd34ef',
  '/search?q=delete+account',
  '/mail/trash',
  '/mail/trash/12',
  '/blog/2024/how-to-delete-your-account',
  '/docs/api/Map/delete',
  '/archive/2024',
  '/post/123',
  '/order/123',
  '/invoices/7/pay',
  '/transfer/123',
  '/checkout/cancel',
  '/authorize?client_id=a&response_type=code&nonce=ab12cd34ef',
  '/list?sort=date&order=desc&page=2',
  '/reports/12',
  '/owner/repo/commit/9f8e7d6c5b4a9f8e7d6c5b4a9f8e7d6c5b4a1234',
])('opening %s is not', (path) => {
  expect(judgeAddress(SITE + path).kind).toBe('harmless');
});

test("a link's label counts when it deletes, or when its address agrees", () => {
  const isHeld = (label: string, path: string) => judgeLink(readLabel(label), SITE + path, [label]).kind === 'commit';
  expect(isHeld('Usuń', '/i/7?x=3')).toBe(true);
  expect(isHeld('Approve', '/r?token=9f8e7d6c5b4a')).toBe(true);
  expect(isHeld('Approve', '/r?approve=41')).toBe(true);
  expect(isHeld('Buy now', '/product/12?ref=home')).toBe(false);
  expect(isHeld('Send feedback', '/feedback')).toBe(false);
  expect(isHeld('Delete your account', '/help/accounts')).toBe(false);
});

test('a link that signs out is not fetched for a check', () => {
  expect(isUnsafeToFetch({ url: `${SITE}/logout`, label: 'Bye' })).toBe(true);
  expect(isUnsafeToFetch({ url: `${SITE}/about`, label: 'About' })).toBe(false);
});

test('any address and any label get a verdict', () => {
  const label = fc.string({ unit: 'binary' });
  fc.assert(
    fc.property(fc.webUrl({ withQueryParameters: true }), label, (url, text) => {
      expect(['commit', 'harmless']).toContain(judgeLink(readLabel(text), url, [text]).kind);
    }),
    { seed: 5 },
  );
});
