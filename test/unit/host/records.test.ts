import { expect, test } from 'vitest';
import { newRecord } from '../../../host/ipc/records';

test('a Windows pipe has a plain name of its own, whatever the user is called', () => {
  const [first, second] = [1, 2].map(() => newRecord('C:\\Users\\山田 太郎\\.pillion\\run', 'win32').address);
  expect(first).toMatch(/^\\\\\.\\pipe\\pillion-[\da-f-]+$/);
  expect(second).not.toBe(first);
});
