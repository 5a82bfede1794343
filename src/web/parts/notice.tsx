import type { ComponentChildren } from "preact";
import type { Fault } from "../../core/fault.ts";
import { Icon } from "./icon.tsx";

export type Tone = "ok" | "info" | "warning" | "error" | "simulated" | "neutral";

interface Props {
  tone: Tone;
  title?: string | null;
  /** A button. */
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function Notice({ tone, title, action, children }: Props) {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "status"}>
      <Icon name={tone} />
      <div>
        {title && <strong>{title} </strong>}
        {children}
      </div>
      {action}
    </div>
  );
}

export function FaultNotice({ fault, tone = "warning" }: { fault: Fault | null; tone?: Tone }) {
  return (
    fault && (
      <div lang="en">
        <Notice tone={tone} title={fault.cause}>
          {fault.cure}
        </Notice>
      </div>
    )
  );
}

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}
