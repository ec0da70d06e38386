// Several values at once: a multi-select, or a tag input that also takes new ones.
import { foldText } from '#shared/text/fold';
import { namesOption } from '#shared/values/options';
import { matchesCss } from '../../dom/tree';
import { isEditingHost } from '../../dom/field-kinds';
import { isSettable, leavesOnClick, lineage, OPENS_POPUP, takesTyping } from '../elements';
import { clickUntil, confirmByEnter, enter, putText, soon } from '../events';
import { missingOption } from '../failures';
import { type Chip, chipsOf } from '../popup/chips';
import { typedIn } from '../popup/display';
import { OptionList } from '../popup/list';
import { markOf, type Row } from '../popup/rows';
import { chosenOptions, isSurelyTicked } from '../popup/ticks';
import { allValues, heldIf, type Job, type Widget, type Written } from '../widget';
import { hasFocus, type Way } from '../field-driver';
import { cancelChoice, confirmChoice, needsConfirming } from '../popup/confirm';
import { surfaceOf } from '../popup/pick';

const KEY_MS = 150;

export const multiSelect: Widget = {
  matches(field, { values }) {
    // Enter in a box of several lines may send a message.
    const isProse = matchesCss(
      field,
      'textarea:not([role=combobox], [role=searchbox], [type=search]), [aria-multiline=true]',
    );
    return values !== undefined && !isProse && (isSettable(field) || !leavesOnClick(field));
  },
  read: (field) =>
    chipsOf(field)
      .map(({ label }) => label)
      .join(', '),
  write: (job) => selectAll(job, allValues(job.wanted)),
};

export function selectAll(job: Job, values: string[]): Promise<Written> {
  return new Selection(job).become(values);
}

class Selection {
  readonly #job: Job;
  readonly #list: OptionList;
  /** What the page calls each value, where that is known. */
  readonly #labels = new Map<string, string>();

  /** Once the list has shown such a tick, any other mark is its highlight. */
  #hasSureTicks = false;

  constructor(job: Job) {
    this.#job = job;
    this.#list = new OptionList(job);
  }

  async become(values: string[]): Promise<Written> {
    const before = this.#chips().map(({ label }) => label);
    try {
      // Adding comes first, so that a missing option is found out before anything is lost.
      await this.#addAll(values);
    } catch (error) {
      await this.#emptyBox();
      if (!(await cancelChoice(this.#job, this.#list.popup))) await this.#keepOnly(before);
      await this.#list.popup.close();
      throw error;
    }
    const isShown = () =>
      values.every((value) => this.#has(value)) &&
      this.#extras(values).every(({ label, remover }) => !remover && !before.includes(label));
    // Until it is confirmed, the field shows the old choice and only the list has the new one.
    if (needsConfirming(this.#job, this.#list.popup)) await this.#untickOthers(values);
    else if (!isShown()) await this.#keepOnly(values);
    // Backspace takes values off the end, wanted or not.
    if (!isShown()) await this.#addAll(values);
    const isTickedRight = !isShown() && (await this.#ticksAgree(values));
    await this.#emptyBox();
    await confirmChoice(this.#job, this.#list.popup);
    await this.#list.popup.close();

    // A field that says only "3 selected" is judged by the ticks in its list.
    const summary = this.#summary();
    return { judge: () => heldIf(isShown() || (isTickedRight && this.#summary() === summary)) };
  }

  #chips(): Chip[] {
    return chipsOf(this.#job.field, [...this.#list.seen]);
  }

  #chosen(): Row[][] {
    const rows = this.#list.rows();
    this.#hasSureTicks ||= rows.some(isSurelyTicked);
    return chosenOptions(this.#job.field, this.#hasSureTicks ? rows.filter(isSurelyTicked) : rows);
  }

  #isChosen({ element }: Row): boolean {
    return this.#chosen()
      .flat()
      .some((row) => row.element === element);
  }

  #isWanted(option: Row[], values: string[]): boolean {
    return option.some((row) => values.some((value) => this.#stands(row, value)));
  }

  #summary(): string {
    return this.#chips()
      .map(({ label }) => label)
      .join('\n');
  }

  #stands(chip: Pick<Chip, 'label'>, value: string): boolean {
    const label = this.#labels.get(value);
    return (
      namesOption(value, chip) ||
      (label !== undefined && (foldText(label) === foldText(chip.label) || namesOption(chip.label, { label })))
    );
  }

  #has(value: string): boolean {
    return this.#chips().some((chip) => this.#stands(chip, value));
  }

  #extras(values: string[]): Chip[] {
    return this.#chips().filter((chip) => !values.some((value) => this.#stands(chip, value)));
  }

  async #addAll(values: string[]): Promise<void> {
    for (const value of values) {
      if (!this.#has(value)) await this.#add(value);
    }
  }

  async #add(value: string): Promise<void> {
    const { field } = this.#job;
    // A bare tag input has no list to wait for.
    const isBare =
      takesTyping(field) &&
      !lineage(field, 2).some((outer) => matchesCss(outer, `${OPENS_POPUP}, [aria-autocomplete]`));
    if (isBare && !(await this.#list.open()) && (await this.#addByKey(value))) return;

    const row = await this.#list.find(value);
    if (row) this.#labels.set(value, row.label);
    if (
      this.#has(value) ||
      (row && this.#isChosen(row) && !this.#chips().some(({ remover }) => remover) && !takesTyping(field))
    )
      return;
    if (row) return this.#click(surfaceOf(row), () => markOf(row)?.isDoubtful);

    const offer = await this.#list.findOffer(value);
    if (offer) await this.#click(offer.element);
    // An offer may be only a hint to press Enter.
    if (!this.#has(value) && !(await this.#addByKey(value))) throw missingOption(value, this.#list.seen);
  }

  async #click(element: Element, mark: () => unknown = () => undefined): Promise<void> {
    const [summary, marked] = [this.#summary(), mark()];
    const hasChanged = () => this.#summary() !== summary;
    await clickUntil(this.#job.driver, element, () => hasChanged() || mark() !== marked);
    await soon(this.#job.driver, hasChanged, KEY_MS);
  }

  /** A new tag ends with a comma or with Enter. Enter would take a highlighted look-alike instead. */
  async #addByKey(value: string): Promise<boolean> {
    const { driver } = this.#job;
    const box = this.#list.popup.searchBox();
    if (!box) return false;
    const isHighlighted = () =>
      Boolean(box.getAttribute('aria-activedescendant')) && this.#list.rows().some(({ element }) => element.role);
    const endings: Way[] = [
      () => !isHighlighted() && confirmByEnter(driver, box),
      () => !value.includes(',') && hasFocus(box) && driver.keysTo(box).typeText(','),
    ];
    const ways = endings.map((end) => () => this.#list.type(box, value, () => true).then(end));
    return driver.tryInTurn(ways, () => soon(driver, () => this.#has(value)));
  }

  async #keepOnly(values: string[]): Promise<void> {
    const next = () => this.#extras(values).find(({ remover }) => remover)?.remover;
    for (let left = this.#chips().length, remover = next(); left > 0 && remover; left--, remover = next())
      await this.#click(remover);
    if (this.#extras(values).length > 0) await this.#untickOthers(values);
    if (takesTyping(this.#job.field)) await this.#backspaceOverOthers(values);
  }

  async #untickOthers(values: string[]): Promise<void> {
    const { driver } = this.#job;
    await this.#emptyBox();
    await this.#list.open();
    const stray = () => this.#chosen().find((option) => !option[0]?.disabled && !this.#isWanted(option, values))?.[0];
    for (let left = this.#list.rows().length, row = stray(); left > 0 && row; left--, row = stray()) {
      const ticked = row;
      const before = this.#summary();
      driver.clickInPage(surfaceOf(ticked));
      if (!(await soon(driver, () => !this.#isChosen(ticked) || this.#summary() !== before))) break;
      await this.#list.open();
    }
  }

  async #backspaceOverOthers(values: string[]): Promise<void> {
    const { driver, field } = this.#job;
    for (let left = this.#chips().length; left > 0 && this.#extras(values).length > 0; left--) {
      const before = this.#summary();
      await this.#emptyBox();
      enter(field);
      // The first press may only highlight the last value.
      for (let press = 0; press < 2 && this.#summary() === before; press++) {
        await driver.keysTo(field).press('Backspace');
        await soon(driver, () => this.#summary() !== before, KEY_MS);
      }
      if (this.#summary() === before) break;
    }
  }

  async #ticksAgree(values: string[]): Promise<boolean> {
    await this.#emptyBox();
    await this.#list.open();
    const chosen = this.#chosen();
    return (
      this.#list.rows().length > 0 &&
      chosen.length === values.length &&
      chosen.every((option) => this.#isWanted(option, values))
    );
  }

  /** Text left in the box would filter the list, or become a tag when the field is left. */
  async #emptyBox(): Promise<void> {
    const box = this.#list.popup.searchBox();
    if (!box || !typedIn(box) || (isEditingHost(box) && box.childElementCount > 1)) return;
    putText(box, '');
    await this.#job.driver.settle();
  }
}
