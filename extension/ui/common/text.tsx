export function hostOf(url: string): string {
  return URL.canParse(url) ? new URL(url).host : url;
}

/** For Pillion's own sentences, which put its commands in quotes. */
export function WithCommands({ text }: { text: string }) {
  return (
    <>{text.split(/"(pillion [^"]+)"/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>
  );
}

export function Problem({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <p class="notice bad" role="alert">
      <WithCommands text={text} />
    </p>
  );
}
