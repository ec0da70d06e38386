import { expect, test } from 'vitest';
import { toneOfWords } from '#shared/jobs/tone';
import { judgeRow } from '../../../host/jobs/judge-row';

const post = (status, route = '/save') => ({
  method: 'POST',
  route,
  status,
  state: status ? 'answered' : 'unanswered',
});
const LISTS = [
  'refusals',
  'successes',
  'alerts',
  'oldRefusals',
  'invalid',
  'unsubmittable',
  'passwords',
  'kept',
  'chosen',
];
const page = (given) => ({ ...Object.fromEntries(LISTS.map((name) => [name, []])), ...given });
const again = { isRedirected: false, isElsewhere: true };
const moved = { isRedirected: true, isElsewhere: true };
const lateFailure = { step: 3, code: 'timeout', message: 'not there', reachedPage: false };

test.each([
  ['a plain 200', {}, 'done', true],
  ['a 422', { writes: [post(422)] }, 'failed', false],
  ['a 504', { writes: [post(504)] }, 'unknown', true],
  ['no answer', { writes: [post()] }, 'unknown', true],
  ['a 401 that was tried again', { writes: [post(401), post(200, '/token'), post(200)] }, 'done', true],
  [
    'a check that passed, then a 422',
    { writes: [post(200, '/check'), post(422)], reaction: page({ kept: ['Ana'] }) },
    'failed',
    false,
  ],
  [
    'a second commit refused',
    { writes: [post(200, '/a'), post(422)], commits: 2, reaction: page({ refusals: ['No'] }) },
    'failed',
    true,
  ],
  ['an error in a 200', { reaction: page({ refusals: ['Taken'] }), arrival: again }, 'failed', false],
  ['an error after a move elsewhere', { reaction: page({ refusals: ['Error'] }), arrival: moved }, 'unknown', true],
  [
    'a banner beside a success',
    { reaction: page({ refusals: ['Error'], successes: ['Added'] }), arrival: moved },
    'done',
    true,
  ],
  ['the form back, filled and silent', { reaction: page({ kept: ['Ana'] }), arrival: again }, 'unknown', true],
  [
    'an emptied form that marks its fields',
    { reaction: page({ invalid: ['Name'], unsubmittable: ['Name'] }) },
    'done',
    true,
  ],
  ['a form that would not submit', { writes: [], reaction: page({ unsubmittable: ['Name: empty'] }) }, 'failed', false],
  ['a 200, then a 404 for a beacon', { writes: [post(200), post(404, '/stats')] }, 'unknown', true],
  ['a page that died under the click', { writes: [], reaction: undefined }, 'unknown', true],
  ['a sign-in page', { reaction: page({ passwords: ['Password'] }), arrival: moved }, 'unknown', true],
  ['a click that did nothing', { writes: [], reaction: page({ kept: ['Ana'] }) }, 'unknown', true],
  ['a wait that fails after the commit', { failure: lateFailure }, 'failed', true],
])('%s', (_, result, status, isKept) => {
  const ending = judgeRow({ writes: [post(200)], commits: 1, mayHaveSent: true, reaction: page({}), ...result });
  expect([ending.status, ending.mayHaveArrived === true]).toEqual([status, isKept]);
});

test.each([
  ['The entry could not be saved', 'refusal'],
  ['Saved with no errors', 'success'],
  ['Diese Adresse ist bereits vergeben', 'refusal'],
  ['保存しました', 'success'],
  ['Added “Error Pages”', 'success'],
  ['Loading', undefined],
])('"%s" sounds like %s', (text, tone) => {
  expect(toneOfWords(text, ['Error Pages'])).toBe(tone);
});
