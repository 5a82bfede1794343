import { useEffect, useState } from "preact/hooks";
import { MINUTE_MS, SECOND_MS } from "../../../core/time.ts";
import { dataOf, useAction, useRead } from "../../api/hooks.ts";
import { useDashboard } from "../../context.ts";
import { Copyable } from "../../parts/copyable.tsx";
import { Notice } from "../../parts/notice.tsx";
import { Failure } from "../../parts/reply.tsx";

const USUAL_RESTART_MS = 2 * MINUTE_MS;

interface Props {
  changes: Readonly<Record<string, string>>;
  canSave: boolean;
  onSaved(): void;
  onDiscard(): void;
}

export function SaveBar({ changes, canSave, onSaved, onDiscard }: Props) {
  const { text } = useDashboard();
  const [save, preview] = [useAction("set_options"), useAction("get_options_preview")];
  const options = dataOf(preview.reply)?.options;

  async function submit(): Promise<void> {
    const reply = await (canSave ? save : preview).run({ changes });
    if (canSave && reply.kind === "answer") onSaved();
  }

  return (
    <div class="save-bar">
      {changes["control.enabled"] === "true" && <Notice tone="warning">{text.setup.controlWarning}</Notice>}
      <Failure reply={save.reply ?? preview.reply} />
      {options && <Copyable label={text.setup.copyThis}>{JSON.stringify(options, null, 2)}</Copyable>}
      <div class="actions">
        <button type="button" class="primary" disabled={save.busy} onClick={submit}>
          {canSave ? text.setup.save : text.setup.showOptions}
        </button>
        <button type="button" onClick={onDiscard}>
          {text.setup.discard}
        </button>
        <span class="quiet">{text.setup.unsaved(Object.keys(changes).length)}</span>
      </div>
    </div>
  );
}

/** Shown until another run of the add-on answers. */
export function Restart({ runId, onDone }: { runId: string; onDone(): void }) {
  const { text, client } = useDashboard();
  const [overdue, setOverdue] = useState(false);
  const restarted = (dataOf(useRead("get_setup", () => 2 * SECOND_MS))?.run_id ?? runId) !== runId;
  useEffect(() => {
    if (restarted) {
      client.markStale();
      onDone();
    }
    const timer = setTimeout(() => setOverdue(true), USUAL_RESTART_MS);
    return () => clearTimeout(timer);
  }, [restarted]);
  return (
    <Notice tone={overdue ? "warning" : "info"}>{overdue ? text.setup.notRestarted : text.setup.restarting}</Notice>
  );
}
