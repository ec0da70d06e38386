import type { ComponentChildren } from 'preact';
import { hostOf, LongText } from '../common/text';

export function Site({ url }: { url: string }) {
  return <span class="site">{hostOf(url)}</span>;
}

export function Heading({ url, children }: { url?: string; children: ComponentChildren }) {
  return (
    <div>
      <h1>{children}</h1>
      {url && (
        <p class="muted small">
          <LongText text={url} />
        </p>
      )}
    </div>
  );
}
