// The tables are model-labelled. Each label stands where nothing but its wording can give the right answer.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { judgeClick } from '#shared/policy/clicks';
import { button, POST, place } from './facts';

const FOLDER = new URL('labels/', import.meta.url);

const isHeldAlone = (label: string) => judgeClick(button(label)).kind === 'commit';
const isHeldInPostForm = (label: string) =>
  judgeClick(button(label, { submits: POST, place: place({ kind: 'form' }) })).kind === 'commit';

test('saving and going on is a step of a wizard, but saving and staying is a commit', () => {
  const labels = ['Save and continue', 'Save and continue editing', 'Sichern und weiter bearbeiten', '保存并继续编辑'];
  expect(labels.map(isHeldInPostForm)).toEqual([false, true, true, true]);
});

describe.each(readdirSync(FOLDER))('%s', (file) => {
  const sections = readFileSync(new URL(file, FOLDER), 'utf8').split(/^# /m).slice(1);

  test.each(sections.map((section) => [section.split('\n')[0], section]))('%s', (_, section = '') => {
    const labels = (sort: string) => new RegExp(`^${sort}: (.+)$`, 'm').exec(section)![1]!.split(' | ');
    expect({
      missed: labels('commit').filter((label) => !isHeldAlone(label)),
      heldInPostForm: labels('harmless').filter(isHeldInPostForm),
      heldForItsSound: labels('mention').filter(isHeldAlone),
    }).toEqual({ missed: [], heldInPostForm: [], heldForItsSound: [] });
  });
});
