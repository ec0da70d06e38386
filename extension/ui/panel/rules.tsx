import { useState } from 'preact/hooks';
import { RULES } from '#messages/ui';
import { parseHost } from '#shared/policy/hosts';
import type { Rule, SiteRules } from '#shared/policy/site-policy';
import { Icon } from '../common/icons';
import { Problem } from '../common/text';
import type { Send } from '../common/use-view';

const MEANINGS: Record<Rule, { label: string; meaning: string }> = {
  ask: { label: 'Ask', meaning: 'You approve whatever sends, pays or deletes.' },
  strict: { label: 'Strict', meaning: 'You approve every write, searches and drafts too.' },
  trust: { label: 'Trust', meaning: 'The agent may send without asking you.' },
  'read-only': { label: 'Read-only', meaning: 'The agent may look, but send nothing.' },
  blocked: { label: 'Blocked', meaning: 'The agent cannot open or read the site.' },
};

interface ChoiceProps {
  label: string;
  rule: Rule | undefined;
  /** The wording for having no rule, where that can be chosen. */
  none?: string;
  onChange: (rule: Rule | undefined) => void;
}

function RuleChoice({ label, rule, none, onChange }: ChoiceProps) {
  return (
    <select
      aria-label={label}
      value={rule ?? ''}
      onChange={({ currentTarget }) => onChange(RULES.find((name) => name === currentTarget.value))}
    >
      {none && <option value="">{none}</option>}
      {RULES.map((name) => (
        <option key={name} value={name}>
          {MEANINGS[name].label}
        </option>
      ))}
    </select>
  );
}

function NewRule({ send }: { send: Send }) {
  const [site, setSite] = useState('');
  const [rule, setRule] = useState<Rule | undefined>('ask');
  const [problem, setProblem] = useState<string>();
  const add = (event: Event) => {
    event.preventDefault();
    const host = parseHost(site);
    setProblem(host ? undefined : 'Enter one site, such as example.com.');
    if (!host) return;
    send({ type: 'rule', scope: host, rule });
    setSite('');
  };
  return (
    <>
      <form class="row" onSubmit={add}>
        <input
          aria-label="Site"
          placeholder="example.com"
          spellcheck={false}
          value={site}
          onInput={({ currentTarget }) => setSite(currentTarget.value)}
        />
        <RuleChoice label="Rule for the new site" rule={rule} onChange={setRule} />
        <button type="submit">Add</button>
      </form>
      <Problem text={problem} />
    </>
  );
}

export function Rules({ rules, send }: { rules: SiteRules; send: Send }) {
  const sites = Object.entries(rules.sites).sort(([a], [b]) => a.localeCompare(b));
  const change = (scope: string) => (rule: Rule | undefined) => send({ type: 'rule', scope, rule });
  return (
    <section aria-labelledby="rules">
      <h2 id="rules">Site rules</h2>
      <p class="muted">A rule covers subdomains, and the most specific one applies. No agent can loosen it.</p>
      <ul class="card rules">
        <li class="row">
          <strong>All sites</strong>
          <RuleChoice label="Rule for all sites" rule={rules.all} none="No rule" onChange={change('all')} />
        </li>
        {sites.map(([host, rule]) => (
          <li key={host} class="row">
            <span>{host}</span>
            <button type="button" class="quiet" aria-label={`Remove ${host}`} onClick={() => change(host)(undefined)}>
              <Icon name="cross" />
            </button>
            <RuleChoice label={`Rule for ${host}`} rule={rule} onChange={change(host)} />
          </li>
        ))}
      </ul>
      <NewRule send={send} />
      <dl class="meanings small">
        {RULES.map((name) => (
          <div key={name}>
            <dt>{MEANINGS[name].label}</dt>
            <dd class="muted">{MEANINGS[name].meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
