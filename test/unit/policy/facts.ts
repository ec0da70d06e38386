import type { ControlFacts, Surroundings } from '#shared/policy/facts';
import { operationOf, type WriteFacts } from '#shared/policy/operations';

export function place(given: Partial<Surroundings> = {}): Surroundings {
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

/** `POST /path body` */
export function write(line: string): WriteFacts {
  const [method = '', path, ...body] = line.split(' ');
  const request = { method, url: `https://app.example${path}`, body: body.join(' ') };
  return { ...request, operation: operationOf(request) };
}
