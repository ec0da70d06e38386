import { useState } from 'preact/hooks';
import type { HarmlessWrite } from '#messages/prompts';
import { RULES, type Views } from '#messages/ui';
import type { Rule, SiteRules } from '#shared/policy/site-policy';
import { withoutWww } from '#shared/policy/sites';
import { readTypedRule } from '#shared/policy/typed-rule';
import { Icon } from '../common/icons';
import { NewSiteSwitch } from '../common/new-site-switch';
import { coverageOf, RULE_WORDS } from '../common/rule-words';
import { Problem } from '../common/text';
import type { Send } from '../common/use-view';
import { RuleSelect, SavedRuleChoice } from './rule-choice';

function NewRule({ send }: { send: Send }) {
  const [typed, setTyped] = useState('');
  const [rule, setRule] = useState<Rule>('ask');
  const [problem, setProblem] = useState<string>();
  const meant = readTypedRule(typed, rule);
  const add = (event: Event) => {
    event.preventDefault();
    if ('problem' in meant) return setProblem(meant.problem);
    send({ type: 'rule', ...meant, rule });
    setTyped('');
  };
  const type = (text: string) => {
    setTyped(text);
    setProblem(undefined);
  };
  return (
    <>
      <form class="row new-rule" onSubmit={add}>
        <input
          aria-label="Site"
          placeholder="example.com"
          spellcheck={false}
          value={typed}
          onInput={({ currentTarget }) => type(currentTarget.value)}
        />
        <RuleSelect label="Rule for the new site" rule={rule} onChange={(chosen) => setRule(chosen ?? rule)} />
        <button type="submit">Add</button>
      </form>
      {'site' in meant && (
        <p class="muted small">
          Will cover {meant.site} {coverageOf(meant.site)}.
        </p>
      )}
      <Problem text={problem} />
    </>
  );
}

function SiteRulesList({ rules, send }: { rules: SiteRules; send: Send }) {
  const sites = Object.entries(rules.sites).sort(([a], [b]) => a.localeCompare(b));
  const change = (site?: string) => (rule: Rule | undefined) => send({ type: 'rule', site, rule });
  return (
    <ul class="card rules">
      <li class="row">
        <p>
          <strong>All sites</strong>
          <span class="muted small">that have no rule below</span>
        </p>
        <SavedRuleChoice label="Rule for all sites" rule={rules.all} none="No rule" onChange={change()} />
      </li>
      {sites.map(([host, rule]) => (
        <li key={host} class="row">
          <p>
            <span>{host}</span>
            <span class="muted small">
              {coverageOf(host)}
              {withoutWww(host) !== host && `, but not ${withoutWww(host)}`}
            </span>
          </p>
          <button type="button" class="quiet" aria-label={`Remove ${host}`} onClick={() => change(host)(undefined)}>
            <Icon name="cross" />
          </button>
          <SavedRuleChoice label={`Rule for ${host}`} rule={rule} onChange={change(host)} />
        </li>
      ))}
    </ul>
  );
}

function Harmless({ writes, send }: { writes: HarmlessWrite[]; send: Send }) {
  if (writes.length === 0) return null;
  return (
    <section aria-labelledby="harmless">
      <h2 id="harmless">Remembered as harmless</h2>
      <p class="muted">These go out without a question.</p>
      <ul class="card rules">
        {writes.map((write) => (
          <li key={JSON.stringify(write)} class="row">
            <p>
              <span>
                <bdi>{write.control || 'A control with no name'}</bdi> on {write.host}
              </span>
              <code class="muted">{write.request}</code>
            </p>
            <button
              type="button"
              aria-label={`Forget ${write.control} on ${write.host}`}
              onClick={() => send({ type: 'forget-harmless', write })}
            >
              Forget
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Rules({ view: { rules, harmless, askNewSites }, send }: { view: Views['panel']; send: Send }) {
  return (
    <>
      <section aria-labelledby="rules">
        <h2 id="rules">Site rules</h2>
        <p class="muted">The most specific rule applies, at once. No agent can loosen it.</p>
        <SiteRulesList rules={rules} send={send} />
        <NewRule send={send} />
        <dl class="meanings small">
          {RULES.map((name) => (
            <div key={name}>
              <dt>{RULE_WORDS[name].label}</dt>
              <dd class="muted">{RULE_WORDS[name].meaning}</dd>
            </div>
          ))}
        </dl>
      </section>
      <div class="card padded">
        <NewSiteSwitch isOn={askNewSites} send={send} />
      </div>
      <Harmless writes={harmless} send={send} />
    </>
  );
}
