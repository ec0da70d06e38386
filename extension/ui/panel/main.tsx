import { render } from 'preact';
import { useState } from 'preact/hooks';
import { Problem } from '../common/text';
import { useView } from '../common/use-view';
import { Agents } from './agents';
import { Header } from './header';
import { Jobs } from './jobs';
import { Notices } from './notices';
import { Profile } from './profile';
import { Recorder } from './recorder';
import { Rules } from './rules';
import { Sent } from './sent';
import { Timeline } from './timeline';

const SECTIONS = ['Activity', 'Sent', 'Rules', 'Profile'] as const;

function Panel() {
  const { view, problem, send } = useView('panel');
  const [section, setSection] = useState<(typeof SECTIONS)[number]>('Activity');
  if (!view) return <Problem text={problem} />;
  return (
    <>
      <Header view={view} send={send} />
      <nav aria-label="Sections">
        {SECTIONS.map((name) => (
          <button key={name} type="button" aria-current={name === section} onClick={() => setSection(name)}>
            {name}
          </button>
        ))}
      </nav>
      <main>
        <Problem text={problem} />
        <Notices view={view} send={send} />
        {section === 'Activity' && (
          <>
            <Agents clients={view.clients} send={send} />
            <Recorder recording={view.recording} saved={view.savedFlow} send={send} />
            <Jobs jobs={view.jobs} send={send} />
            <Timeline entries={view.timeline} />
          </>
        )}
        {section === 'Sent' && <Sent />}
        {section === 'Rules' && <Rules view={view} send={send} />}
        {section === 'Profile' && <Profile name={view.profile} send={send} />}
      </main>
    </>
  );
}

render(<Panel />, document.body);
