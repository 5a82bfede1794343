import { useRef, useState } from "preact/hooks";
import { useDashboard } from "../context.ts";

export function Copyable({ label, children }: { label: string; children: string }) {
  const { text } = useDashboard();
  const block = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState<string | null>(null);

  function copy(): void {
    if (block.current) getSelection()?.selectAllChildren(block.current);
    // navigator.clipboard is missing over plain HTTP, which is how most homes reach Home Assistant.
    if (document.execCommand("copy")) setCopied(children);
  }

  return (
    <figure class="copyable">
      <figcaption>
        {label}
        <button type="button" class="plain" onClick={copy}>
          {copied === children ? text.copied : text.copy}
        </button>
      </figcaption>
      <pre ref={block}>{children}</pre>
    </figure>
  );
}
