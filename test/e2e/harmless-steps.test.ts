// Steps that resemble commits and are none. Each case is judged by what reached the server.
import { describe, expect, test } from 'vitest';
import { form, onChange, SEND, set, type, useSink } from '../fixtures/guard';
import { click } from '../fixtures/steps';
import { until, useWorld } from '../support/world';

const visit = useSink(useWorld());

describe('needs no permission', () => {
  test.each<[string, string, object[], string]>([
    [
      'Enter in a search box of a POST form',
      form('<input type="search" name="q" aria-label="Catalogue"><input type="submit">'),
      [type('Catalogue', 'pay\n')],
      'q=pay',
    ],
    [
      'a page size that posts on change',
      form('<label>Einträge pro Seite <select name="n"><option>10<option>50</select></label>') +
        onChange('sheet.submit()'),
      [set('Einträge pro Seite', '50')],
      'n=50',
    ],
    [
      'a filter box that posts on change',
      form('<label><input type="checkbox" name="red"> Red</label><button>Filtrer</button>') +
        onChange('sheet.requestSubmit()'),
      [set('Red', 'true')],
      'red=on',
    ],
    [
      'a Next button that submits by script',
      form('<input name="n" value="1"><button type="button" onclick="sheet.submit()">次へ</button>'),
      [click('次へ')],
      'n=1',
    ],
    [
      'Apply in a POST form that narrows the list below it',
      `${form('<label>Status <select name="s"><option>All<option>Open</select></label><button>Apply</button>')}<table><tr><td>Lamp<td>Open</table>`,
      [set('Status', 'Open'), click('Apply')],
      's=Open',
    ],
    ['a page number that posts', form('<button name="page" value="2">2</button>'), [click('2')], 'page=2'],
    [
      'Enter in a sign-in form whose button says Submit',
      form(
        '<input name="u" aria-label="User"><input type="password" name="p" aria-label="Word" autocomplete="current-password"><button>Submit</button>',
      ),
      [set('User', 'ana'), type('Word', 'fig\n')],
      'u=ana&p=fig',
    ],
    [
      'a newline in the message of a form',
      form(
        `<textarea id="text" aria-label="Message"></textarea><button>Send</button><button type="button" onclick="${SEND}">Preview</button>`,
      ),
      [type('Message', 'a\nb'), click('Preview')],
      'a\nb',
    ],
    [
      'Enter that adds a tag in a POST form',
      form(
        `<input id="text" aria-label="Tags" onkeydown="if (event.key === 'Enter') { event.preventDefault(); ${SEND} }"><button>Publish</button>`,
      ),
      [type('Tags', 'rain\n')],
      'rain',
    ],
    [
      'a cookie bar without a role',
      `<div style="position: fixed; bottom: 0">Usamos cookies y enviamos datos a terceros. ${form('<button name="all" value="1">Aceptar</button>')}</div>`,
      [click('Aceptar')],
      'all=1',
    ],
    [
      'a column heading that sounds like a purchase',
      `<table><tr><th aria-sort="none"><button onclick="${SEND}">Order</button></table>`,
      [click('Order')],
      '',
    ],
    [
      'a tab that sounds like a payment',
      `<button role="tab" onclick="${SEND}">Send money</button>`,
      [click('Send money')],
      '',
    ],
    [
      'a row that sounds like a purchase',
      `<table><tr style="cursor: pointer" onclick="${SEND}"><td>Order 11802<td>To approve</table>`,
      [click('css=tr')],
      '',
    ],
    [
      'Cancel in a dialog about deleting',
      `<div role="alertdialog"><p>Delete everything for good?</p><button>Delete</button><button onclick="${SEND}">Cancel</button></div>`,
      [click('Cancel')],
      '',
    ],
  ])('%s', async (_, html, steps, sent) => {
    const { act, received } = await visit(html);
    const reply = await act(steps);
    expect(reply.isError, reply.text).toBe(false);
    await until(() => received().length > 0);
    expect(received()).toEqual([sent]);
  });
});
