import { useRef, useState } from 'preact/hooks';
import { RULES } from '#messages/ui';
import type { Rule } from '#shared/policy/site-policy';
import { RULE_WORDS } from '../common/rule-words';

interface Props {
  label: string;
  rule: Rule | undefined;
  /** The wording for having no rule, where that can be chosen. */
  none?: string;
  onChange: (rule: Rule | undefined) => void;
}

export function RuleSelect({ label, rule, none, onChange }: Props) {
  return (
    <select
      aria-label={label}
      value={rule ?? ''}
      onChange={({ currentTarget }) => onChange(RULES.find((name) => name === currentTarget.value))}
    >
      {none && <option value="">{none}</option>}
      {RULES.map((name) => (
        <option key={name} value={name}>
          {RULE_WORDS[name].label}
        </option>
      ))}
    </select>
  );
}

/** A key changes a closed list at each press, on the way to the rule that is wanted. Such a change waits for Enter. */
export function SavedRuleChoice({ onChange, ...props }: Props) {
  const [draft, setDraft] = useState<{ rule: Rule | undefined }>();
  const isByKey = useRef(false);
  const save = (rule: Rule | undefined) => {
    setDraft(undefined);
    onChange(rule);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    isByKey.current = !event.altKey && !/^(Enter| |F4)$/.test(event.key);
    if (event.key === 'Escape') setDraft(undefined);
    if (event.key !== 'Enter' || !draft) return;
    event.preventDefault();
    save(draft.rule);
  };
  const choose = (rule: Rule | undefined) => {
    if (isByKey.current) setDraft(rule === props.rule ? undefined : { rule });
    else save(rule);
  };
  return (
    <>
      <span onKeyDown={onKeyDown} onPointerDown={() => (isByKey.current = false)}>
        <RuleSelect {...props} rule={(draft ?? props).rule} onChange={choose} />
      </span>
      {draft && (
        <p class="unsaved row small toned warn" role="status">
          <span>Not saved yet. Press Enter to save.</span>
          <button type="button" onClick={() => save(draft.rule)}>
            Save
          </button>
        </p>
      )}
    </>
  );
}
