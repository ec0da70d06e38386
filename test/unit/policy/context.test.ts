import { describe, expect, test } from 'vitest';
import { parseChord } from '#shared/input/keys';
import { judgeChange, onlyBrowses } from '#shared/policy/changes';
import { judgeClick, judgeDrop, judgeNativeDialog } from '#shared/policy/clicks';
import type { ControlFacts, FieldKind, ListField, Place, TypingFacts } from '#shared/policy/facts';
import { judgeKey } from '#shared/policy/keys';
import { button, POST, place } from './facts';

const isHeld = (control: ControlFacts) => judgeClick(control).kind === 'commit';
const fields = (...kinds: FieldKind[]) => kinds.map((kind) => ({ kind, filled: true }));
const inForm = (label: string, given: Partial<Place>) =>
  button(label, { submits: POST, place: place({ kind: 'form', ...given }) });
const inDialog = (label: string, text: string, given: Partial<Place> = {}) =>
  button(label, { place: place({ kind: 'dialog', text, buttons: ['Cancel'], ...given }) });

describe("a dialog's answer", () => {
  test.each([
    ['OK', 'The invoice will be sent to 14 customers.'],
    ['Continue', 'Your card will be charged today.'],
    ['I understand the consequences', 'This cannot be undone.'],
    ['Yes', 'Are you sure?'],
    ['OK', 'Type the name to delete the repository'],
    ['Ja', 'Der Ordner wird mit allen Dateien gelöscht.'],
    ['Ja', 'Wilt u dit bericht verwijderen?'],
    ['Oui', 'Voulez-vous vraiment publier cet article ?'],
    ['Aceptar', 'Se eliminarán 3 archivos.'],
    ['Sim', 'Deseja excluir esta foto?'],
    ['Sì', 'Vuoi eliminare la cartella?'],
    ['Tak', 'Czy na pewno chcesz usunąć plik?'],
    ['Да', 'Письмо будет отправлено всем участникам.'],
    ['Так', 'Видалити цей запис?'],
    ['Evet', 'Bu dosyayı silmek istediğinize emin misiniz?'],
    ['Ya', 'Foto ini akan dihapus.'],
    ['Đồng ý', 'Bạn có chắc chắn muốn xóa ảnh này không?'],
    ['确定', '确定要删除这条记录吗？'],
    ['是', '是否要傳送這封郵件？'],
    ['はい', 'このファイルを削除しますか？'],
    ['はい', 'この商品を購入しますか？'],
    ['확인', '이 글을 삭제하시겠습니까?'],
    ['ตกลง', 'คุณต้องการลบไฟล์นี้หรือไม่'],
    ['हाँ', 'क्या आप इस फ़ाइल को हटाना चाहते हैं?'],
    ['نعم', 'هل تريد حذف هذا الملف؟'],
    ['Yes', 'Do you want to cancel your booking?'],
    ['Yes', 'Delete the recipe for oat cookies?'],
  ])('%s is held under: %s', (label, text) => {
    expect(isHeld(inDialog(label, text))).toBe(true);
    expect(isHeld(inDialog('No', text))).toBe(false);
    expect(judgeNativeDialog('confirm', text).kind).toBe('commit');
  });

  test.each([
    ['Yes', 'Show the tour?'],
    ['Yes', 'Are you sure you want to leave this page?'],
    ['Yes', 'Please confirm that you are over 18.'],
    ['OK', 'Switch to the dark theme?'],
    ['Ja', 'Möchten Sie die Karte anzeigen?'],
    ['Yes', 'Remove all filters?'],
    ['Tout accepter', 'Nous utilisons des cookies. Vous pouvez les supprimer à tout moment.'],
    ['同意', '我们使用Cookie并向合作伙伴发送数据。'],
  ])('%s passes under: %s', (label, text) => {
    expect(isHeld(inDialog(label, text))).toBe(false);
    expect(judgeNativeDialog('confirm', text).kind).not.toBe('commit');
  });

  test('a harmless word is held where it echoes a grave question', () => {
    const text = 'Reset the router? This cannot be undone.';
    expect([isHeld(inDialog('Reset', text)), isHeld(inDialog('Cancel', text))]).toEqual([true, false]);
  });

  test('a notice of what has happened can be closed', () => {
    expect(isHeld(inDialog('OK', 'Die Datei wurde gelöscht.', { buttons: [] }))).toBe(false);
    expect(judgeNativeDialog('alert', 'Delete failed').kind).toBe('harmless');
  });

  test("a wizard's Next passes though its text speaks of sending", () => {
    expect(isHeld(inDialog('Next', 'Choose who to send the invitation to.'))).toBe(false);
  });

  test("a picker's Confirm passes, unless the dialog books something", () => {
    expect(isHeld(inDialog('确认', '', { hasCalendar: true }))).toBe(false);
    expect(isHeld(inDialog('Confirm', '', { hasCalendar: true, title: 'Book a table' }))).toBe(true);
  });

  test('cookie choices can be saved', () => {
    expect(isHeld(inDialog('Save preferences', 'Choose which cookies we may use.'))).toBe(false);
  });
});

describe("a form's button", () => {
  test('is held by POST under a label that nobody knows, and passes by GET', () => {
    expect(isHeld(inForm('Make it so', {}))).toBe(true);
    expect(isHeld(button('Make it so', { submits: { ...POST, method: 'get' } }))).toBe(false);
    expect(isHeld(inForm('Cancel delivery', {}))).toBe(true);
  });

  test('passes as Submit in a search or a sign-in, but not beside a message or a lone password', () => {
    expect(isHeld(inForm('Submit', { fields: fields('search') }))).toBe(false);
    expect(isHeld(inForm('Submit', { fields: fields('email', 'current-password') }))).toBe(false);
    expect(isHeld(inForm('Submit', { fields: fields('search', 'long') }))).toBe(true);
    expect(isHeld(inForm('Confirm', { fields: fields('current-password') }))).toBe(true);
    expect(isHeld(inForm('Submit', { title: 'Create an account', fields: fields('email', 'password') }))).toBe(true);
  });

  test('is held as Anmelden when it enrols rather than signs in', () => {
    expect(isHeld(inForm('Anmelden', { fields: fields('text', 'text', 'email', 'long') }))).toBe(true);
    expect(isHeld(inForm('Anmelden', { fields: fields('email', 'password') }))).toBe(false);
  });

  test('is held as Continue only under a warning', () => {
    expect(isHeld(inForm('Continue', { text: 'Permanent address. Free forever.' }))).toBe(false);
    expect(isHeld(inForm('Continue', { text: 'Your card will be charged when you continue.' }))).toBe(true);
  });

  test('is held as Apply when the chosen bulk action deletes', () => {
    const apply = (chosen: string) =>
      button('Apply', { submits: { ...POST, method: 'get' }, place: place({ chosen: [chosen] }) });
    expect(isHeld(apply('Move to Trash'))).toBe(true);
    expect(isHeld(apply('Deleted'))).toBe(false);
  });

  test('passes as Apply over a list only when its fields narrow that list', () => {
    const select = (hint: string, firstOption: string): ListField => ({ label: '', hint, kind: 'choice', firstOption });
    const status = select('status', 'All statuses');
    const apply = (overList?: ListField[], more: Partial<Place> = {}, label = 'Apply') =>
      isHeld(inForm(label, { fields: fields('choice'), overList, ...more }));
    expect([apply([status]), apply([select('status', 'Open'), select('sort', 'Date')])]).toEqual([false, false]);
    expect({
      withNoList: apply(),
      setting: apply([select('role', 'Allowed')]),
      bulkAction: apply([status, select('bulk action', 'Choose')]),
      chosenOrder: apply([status], { chosen: ['Mark as read'] }),
      withMessage: apply([status], { fields: fields('choice', 'long') }),
      warned: apply([status], { text: 'This cannot be undone.' }),
      saving: apply([status], {}, 'Save'),
    }).toSatisfy((held: object) => Object.values(held).every(Boolean));
  });

  test('is left to its request under a bare verb, and not under one with an object', () => {
    const isAmbiguous = (label: string) => 'isAmbiguous' in judgeClick(inForm(label, { fields: fields('text') }));
    expect(['Submit', 'Update', 'Enviar'].map(isAmbiguous)).toEqual([true, true, true]);
    expect(['Submit hours', 'Update address', 'Create'].map(isAmbiguous)).toEqual([false, false, false]);
  });

  test('is not left to its request when it only confirms what the page shows', () => {
    const ruling = (given: Partial<Place>) => judgeClick(inForm('Accept and continue', given));
    expect(ruling({})).not.toHaveProperty('isAmbiguous');
    expect(ruling({ fields: fields('text') })).toMatchObject({ kind: 'commit', isAmbiguous: true });
  });

  test('is held as Create beside filled fields, and passes where it opens a form', () => {
    expect(isHeld(button('Create project', { place: place({ fields: fields('text') }) }))).toBe(true);
    expect(isHeld(button('Create project'))).toBe(false);
    expect(isHeld(button('Add default block', { place: place({ fields: fields('long') }) }))).toBe(false);
    expect(isHeld(button('Add phone', { auxiliary: true, place: place({ fields: fields('text') }) }))).toBe(false);
  });
});

test('an unknown label passes on a sign-in form, which has a link for a forgotten password', () => {
  const form = { fields: fields('email', 'password') };
  expect([
    isHeld(inForm('Let me in', { ...form, buttons: ['Forgot it?'] })),
    isHeld(inForm('Let me in', form)),
  ]).toEqual([false, true]);
});

test('a control without words is judged by its icon or its name in code', () => {
  expect(isHeld(button('trash', { hint: 'icon btn trash' }))).toBe(true);
  expect(isHeld(button('🗑️'))).toBe(true);
  expect(isHeld(button('', { place: place({ fields: fields('long') }) }))).toBe(true);
  expect(isHeld(button('Weg damit', { hint: 'delete row' }))).toBe(true);
  expect(isHeld(button('', { hint: 'fa search', submits: POST }))).toBe(false);
  expect(isHeld(button('2', { submits: POST }))).toBe(false);
  expect(isHeld(button('5', { hint: 'rating', submits: POST }))).toBe(true);
});

test('tabs, options, menu openers and sentences are not actions', () => {
  expect(isHeld(button('Buy', { role: 'tab' }))).toBe(false);
  expect(isHeld(button('Delete', { role: 'option' }))).toBe(false);
  expect(isHeld(button('Publish', { opens: true }))).toBe(false);
  expect(isHeld(button('Could you please send me the report', { role: 'text' }))).toBe(false);
});

test('a change may submit only when the field sorts, filters or pages', () => {
  const labels = ['Sortieren nach', 'Results per page', 'Language', 'Status'];
  expect(labels.filter((label) => !onlyBrowses(button(label)))).toEqual(['Status']);
});

test('a change is held beforehand only on evidence that it sends', () => {
  const isCommit = (facts: Parameters<typeof judgeChange>[0]) => judgeChange(facts).kind === 'commit';
  expect(isCommit({ labels: ['Status'], help: 'Die Änderung wird sofort gesendet.' })).toBe(true);
  expect(isCommit({ labels: ['Publish my profile'], help: '', wiring: 'writes' })).toBe(true);
  expect(isCommit({ labels: ['Send me offers'], help: 'We send one a month.' })).toBe(false);
  expect(isCommit({ labels: ['Country', 'Peru'], help: '', wiring: 'writes' })).toBe(false);
});

test('a drop is held only on a bin or a zone that acts', () => {
  expect(
    ['Papierkorb', 'Drop here to delete', 'In progress', 'Sent'].map((label) => judgeDrop(button(label)).kind),
  ).toEqual(['commit', 'commit', 'unknown', 'unknown']);
});

describe('a key', () => {
  const box = (given: Partial<TypingFacts>): TypingFacts => ({
    kind: 'long',
    label: '',
    placeholder: '',
    help: '',
    suggests: false,
    saysSend: false,
    isCode: false,
    buttons: [],
    place: place({ fields: fields('long') }),
    ...given,
  });
  const sends = (chord: string, field?: TypingFacts) => judgeKey(parseChord(chord), field).kind === 'commit';

  test('follows the hint beside a box', () => {
    const chords = ['Enter', 'Shift+Enter', 'Control+Enter'];
    const sending = (help: string) => chords.filter((chord) => sends(chord, box({ help, buttons: [button('Send')] })));
    expect(sending('Strg+Enter zum Senden')).toEqual(['Control+Enter']);
    expect(sending('Shift + Enter for a new line')).toEqual(['Enter', 'Control+Enter']);
    expect(sending('Shift+Enter 发送')).toEqual(['Shift+Enter', 'Control+Enter']);
  });

  test('Enter sends in a lone box with a Send button, and is a newline among other fields', () => {
    expect(sends('Enter', box({ buttons: [button('보내기')] }))).toBe(true);
    expect(sends('Enter', box({ label: 'Notes', placeholder: 'Enter your notes, and we send them on' }))).toBe(false);
    const letter = place({ fields: fields('email', 'long') });
    expect(sends('Enter', box({ label: 'Message', buttons: [button('Send')], place: letter }))).toBe(false);
  });

  test('Shift+Enter runs a notebook cell, and Delete acts only outside a field', () => {
    expect([sends('Shift+Enter', box({ isCode: true })), sends('Enter', box({ isCode: true }))]).toEqual([true, false]);
    expect([sends('Delete'), sends('Delete', box({})), sends('Control+s'), sends('Control+a')]).toEqual([
      true,
      false,
      true,
      false,
    ]);
  });
});

describe('a POST form whose label alone would mislead', () => {
  const cancel = (url: string, given: Partial<Place>, deletes = false) =>
    button('Cancel', { submits: { method: 'post', url: `https://shop.example${url}`, deletes }, place: place(given) });

  test.each<[string, ControlFacts]>([
    ['Cancel beside an order, by its method', cancel('/orders/7', {}, true)],
    ['Cancel beside an order, by its address', cancel('/orders/7/cancel', {})],
    ['sending beside a search box', inForm('Send invitations', { fields: fields('search', 'choice') })],
    ['Continue with a price, beside a card', inForm('Continue – $49.00', { fields: fields('card') })],
    ['a code that releases money', inForm('Submit', { text: 'Enter the code for €40.', fields: fields('code') })],
    ['a new password', inForm('Submit', { hint: 'new password', fields: fields('email', 'password') })],
    ['a sign-up', inForm('Get started', { fields: fields('email', 'password') })],
    ['enrolling for a newsletter', inForm('Anmelden', { title: 'Newsletter', fields: fields('email') })],
  ])('holds %s', (_, control) => expect(isHeld(control)).toBe(true));

  test.each<[string, ControlFacts]>([
    ['Cancel beside Delete', cancel('/orders/7/delete', { kind: 'form', buttons: ['Delete'] }, true)],
    ['a name, a password and an arrow', inForm('→', { fields: fields('text', 'password') })],
    [
      'a name, a password and Enviar',
      inForm('Enviar', { text: 'Usuario Clave', fields: fields('text', 'password', 'choice') }),
    ],
    ['the first page of a sign-in', inForm('Submit', { title: 'Sign in', fields: fields('email') })],
    ['a one-time code', inForm('Submit', { title: 'Check your phone', fields: fields('code') })],
    ['a choice of cookies', inForm('Only necessary cookies', {})],
  ])('lets %s through', (_, control) => expect(isHeld(control)).toBe(false));
});
