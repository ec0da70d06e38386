import { matchOption, namesOption } from '#shared/values/options';
import { matchesCss } from '../../dom/tree';
import { assign, flushMicrotasks } from '../events';
import { theOption } from '../failures';
import { allValues, heldIf, type Job, oneValue, type Widget, type Written } from '../widget';

export const nativeSelect: Widget<HTMLSelectElement> = {
  matches: (field) => field instanceof HTMLSelectElement,
  read: (field) => chosenIn(field).join(', '),
  write: (job) => selectOptions(job, job.field.multiple ? allValues(job.wanted) : [oneValue(job.wanted)]),
};

function chosenIn(select: HTMLSelectElement): string[] {
  return Array.from(select.selectedOptions, ({ label }) => label);
}

function optionsOf(select: HTMLSelectElement) {
  return Array.from(select.options, (element) => {
    const group = element.closest('optgroup')?.label;
    return {
      element,
      label: element.label,
      aliases: [...(group ? [`${group}: ${element.label}`, `${group} / ${element.label}`] : []), element.value],
      // A prompt such as "Choose…" is often disabled, and is how a select is emptied.
      disabled: matchesCss(element, ':disabled') && element.value !== '',
    };
  });
}

export async function selectOptions(job: Job<HTMLSelectElement>, labels: string[]): Promise<Written> {
  const find = (label: string) => {
    const options = optionsOf(job.field);
    return (label === '' && options.find(({ element }) => element.value === '')) || theOption(label, options);
  };
  const isOffered = () => labels.every((label) => !label || matchOption(label, optionsOf(job.field)).found.length > 0);
  if (!isOffered()) await job.driver.until(() => isOffered() && !job.field.disabled, job.patienceMs);

  const picked = labels.map(find);
  const holds = () => {
    const chosen = [...job.field.selectedOptions];
    const isChosen = ({ label, element }: (typeof picked)[number]) =>
      chosen.some((option) => option.label === label && option.value === element.value);
    return picked.every(isChosen) && chosen.length === new Set(picked.map(({ element }) => element)).size;
  };
  if (!holds()) {
    assign(job.field, () => {
      job.field.selectedIndex = -1;
      for (const { element } of picked) element.selected = true;
    });
    await flushMicrotasks();
  }
  const isAsNamed = labels.every((label, index) => !label || namesOption(label, { label: picked[index]?.label ?? '' }));
  return { judge: () => (holds() && !isAsNamed ? 'reformatted' : heldIf(holds())) };
}
