// The questions about what an agent may reach: another site with some text, a new site, a file.
import type { CarriedText, FileAccess, NewSite } from '#messages/prompts';
import { ValueList } from '../common/commit-values';
import { count, hostOf, LongText } from '../common/text';
import { AnswerButtons, type OnAnswer } from './answer-buttons';
import { Heading, Site } from './heading';

export function CarryForm({ carried, onAnswer }: { carried: CarriedText; onAnswer: OnAnswer }) {
  const { text, from, url, by } = carried;
  const places = [
    { label: 'Read on', value: from },
    { label: by === 'address' ? 'Goes into the address' : 'Goes into a field on', value: url },
  ];
  return (
    <>
      <main tabIndex={0}>
        <Heading>
          Carry text from <Site url={from} /> to <Site url={url} />?
        </Heading>
        <div class="card clipped values">
          <blockquote>
            <LongText text={text} />
          </blockquote>
          <ValueList values={places} />
        </div>
        <p class="muted">
          A page can trick an agent into giving your data away. Say no unless your task needs this. A yes lets this
          agent carry any text between these two sites until it leaves.
        </p>
      </main>
      <AnswerButtons yes="Allow for these sites" onAnswer={onAnswer} />
    </>
  );
}

export function NewSiteForm({ site: { url }, onAnswer }: { site: NewSite; onAnswer: OnAnswer }) {
  return (
    <>
      <main tabIndex={0}>
        <Heading url={url}>
          Let the agent use <Site url={url} />?
        </Heading>
        <p class="muted">
          It will see the site as you do, signed in if you are. A yes lasts until this agent leaves, and your rules for
          sending still apply.
        </p>
      </main>
      <AnswerButtons yes="Allow this site" onAnswer={onAnswer} />
    </>
  );
}

export function FileForm({ file: { path, use, bytes, url }, onAnswer }: { file: FileAccess; onAnswer: OnAnswer }) {
  const facts = [
    { label: 'Path', value: path },
    ...(bytes === undefined ? [] : [{ label: 'Size', value: `${count.format(bytes)} bytes` }]),
    ...(url ? [{ label: 'Goes to', value: hostOf(url) }] : []),
  ];
  return (
    <>
      <main tabIndex={0}>
        <Heading>Let the agent {use} this file?</Heading>
        <div class="card clipped values">
          <h2 class="action">
            <LongText text={path.split(/[\\/]/).at(-1) ?? path} />
          </h2>
          <ValueList values={facts} />
        </div>
        <p class="muted">It lies outside the folders that you have allowed. A yes covers this one file.</p>
      </main>
      <AnswerButtons yes="Allow this file" onAnswer={onAnswer} />
    </>
  );
}
