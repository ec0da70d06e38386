import type { ControlFacts, Place } from '#shared/policy/facts';

export function place(given: Partial<Place> = {}): Place {
  return {
    kind: 'nearby',
    title: '',
    text: '',
    hint: '',
    buttons: [],
    fields: [],
    chosen: [],
    hasCalendar: false,
    ...given,
  };
}

export function button(label: string, given: Partial<ControlFacts> = {}): ControlFacts {
  return { role: 'button', labels: [label], hint: '', opens: false, auxiliary: false, place: place(), ...given };
}

export const POST = { method: 'post', url: 'https://shop.example/form' } as const;
