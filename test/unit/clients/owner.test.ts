import { expect, test } from 'vitest';
import { Owner, ownedState } from '../../../extension/background/clients/owner';

test('clean-ups run once, the last first, even if one throws or never ends', () => {
  const owner = new Owner();
  const ran: string[] = [];
  owner.defer(() => ran.push('first'));
  owner.defer(() => new Promise(() => {}));
  owner.defer(() => JSON.parse('{'));
  owner.defer(() => ran.push('last'));
  owner.end();
  owner.end();
  owner.defer(() => ran.push('late'));
  expect(ran).toEqual(['last', 'first', 'late']);
});

test('each owner has its own copy of a state', () => {
  const countOf = ownedState((_: Owner) => ({ count: 0 }));
  const [one, other] = [new Owner(), new Owner()];
  countOf(one).count++;
  expect([countOf(one).count, countOf(other).count]).toEqual([1, 0]);
});
