import { useState } from 'preact/hooks';

export function Copyable({ text, what }: { text: string; what: string }) {
  const [copied, setCopied] = useState<string>();
  const copy = () => void navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <p class="copyable">
      <code>{text}</code>
      <button type="button" onClick={copy} onBlur={() => setCopied(undefined)}>
        {copied === text ? 'Copied' : 'Copy'}
        <span class="unseen"> the {what}</span>
      </button>
    </p>
  );
}
