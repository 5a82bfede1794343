import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { SECOND_MS } from "../../core/time.ts";
import { useAction } from "../api/hooks.ts";
import type { Arguments, OperationName } from "../api/routes.ts";
import { useDashboard } from "../context.ts";
import { Form, type FormValues } from "./form.tsx";
import { Failure, Outcome } from "./reply.tsx";

const SUCCESS_SHOWN_MS = 6 * SECOND_MS;

interface QuestionProps {
  busy: boolean;
  onYes(): void;
  onNo(): void;
  children: ComponentChildren;
}

/** Takes the focus itself, not on a button, so that a second Enter confirms nothing unread. */
function Question({ busy, onYes, onNo, children }: QuestionProps) {
  const { text } = useDashboard();
  const box = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    box.current?.focus();
    return () => {
      const lost = document.activeElement === document.body || box.current?.contains(document.activeElement);
      if (lost && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <fieldset class="question" ref={box} tabIndex={-1} onKeyDown={({ key }) => key === "Escape" && onNo()}>
      <legend>{children}</legend>
      <div class="actions">
        <button type="button" class="primary" disabled={busy} onClick={onYes}>
          {text.confirm}
        </button>
        <button type="button" onClick={onNo}>
          {text.cancel}
        </button>
      </div>
    </fieldset>
  );
}

/** A write in two steps: its dry run is shown, with its cost, and then the very same arguments are sent. */
export function useConfirmed(name: OperationName, warning?: string) {
  const [dryRun, write] = [useAction(name), useAction(name)];
  const [asked, setAsked] = useState<{ args: Arguments; summary: string } | null>(null);
  const turn = useRef(0);

  // What it says would be untrue once the override, say, has been ended.
  useEffect(() => {
    const timer = write.reply?.kind === "answer" ? setTimeout(write.forget, SUCCESS_SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [write.reply]);

  function forget(): void {
    turn.current += 1;
    setAsked(null);
    dryRun.forget();
    write.forget();
  }

  async function ask(args: Arguments = {}): Promise<void> {
    forget();
    const mine = turn.current;
    const reply = await dryRun.run({ ...args, dry_run: true });
    if (mine === turn.current && reply.kind === "answer") setAsked({ args, summary: reply.summary });
  }

  const view = asked ? (
    <Question busy={write.busy} onYes={() => write.run(asked.args).then(() => setAsked(null))} onNo={forget}>
      {asked.summary} {warning}
    </Question>
  ) : (
    <>
      <Failure reply={dryRun.reply} />
      <Outcome reply={write.reply} />
    </>
  );
  return { ask, forget, view };
}

interface CostedFormProps {
  name: OperationName;
  argumentsOf(values: FormValues): Arguments;
  children: ComponentChildren;
}

export function CostedForm({ name, argumentsOf, children }: CostedFormProps) {
  const { text } = useDashboard();
  const { ask, forget, view } = useConfirmed(name);
  return (
    <>
      <Form onSubmit={(values) => ask(argumentsOf(values))} onInput={forget}>
        {children}
        <div class="actions">
          <button type="submit">{text.control.showCost}</button>
        </div>
      </Form>
      {view}
    </>
  );
}
