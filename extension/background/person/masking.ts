// What the person is shown or what is stored for them holds no secret.
import type { CommitDetails, ShownValue } from '#messages/prompts';
import { maskPasswordsIn, maskSecrets } from '#shared/policy/mask';
import { withoutMarks } from '#shared/snapshot/marks';
import type { Call } from '../clients/call';

export function maskerFor({ settings }: Pick<Call, 'settings'>): (text: string) => string {
  return (text) => maskPasswordsIn(withoutMarks(maskSecrets(text, settings.secrets))).toWellFormed();
}

/** Takes only what is for display, whatever else the commit holds. */
export function maskedDetails(call: Call, commit: CommitDetails): Omit<CommitDetails, 'control'> {
  const mask = maskerFor(call);
  const maskValue = ({ label, value, was }: ShownValue) => ({
    label: mask(label),
    value: mask(value),
    was: was && mask(was),
  });
  const { url, action, values, context, destination, total, request } = commit;
  return {
    url: mask(url),
    action: mask(action),
    values: values.map(maskValue),
    context: context && maskValue(context),
    destination: destination && mask(destination),
    total: total && maskValue(total),
    request: request && {
      method: request.method,
      url: mask(request.url),
      operation: request.operation && mask(request.operation),
      body: request.body && mask(request.body),
    },
  };
}
