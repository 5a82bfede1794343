import { useAction, useRead } from "../../api/hooks.ts";
import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { Notice } from "../../parts/notice.tsx";
import { Failure, Loaded } from "../../parts/reply.tsx";

const TONES = { absent: "info", installed: "ok", outdated: "warning", inactive: "warning" } as const;

export function Sentences() {
  const { text, may } = useDashboard();
  const reply = useRead("get_sentences");
  const [install, remove] = [useAction("set_sentences"), useAction("clear_sentences")];
  return (
    <Card title={text.sentences.title} intro={text.sentences.intro}>
      <Loaded reply={reply}>
        {({ state, examples }, summary) => (
          <>
            <ul class="examples">
              {examples.map((example) => (
                <li key={example}>
                  <q>{example}</q>
                </li>
              ))}
            </ul>
            <Notice tone={TONES[state]}>{summary}</Notice>
            {may("set_sentences") ? (
              <div class="actions">
                {state !== "installed" && (
                  <button type="button" class="primary" disabled={install.busy} onClick={() => install.run()}>
                    {state === "absent" ? text.sentences.install : text.sentences.update}
                  </button>
                )}
                {state !== "absent" && (
                  <button type="button" disabled={remove.busy} onClick={() => remove.run()}>
                    {text.sentences.remove}
                  </button>
                )}
              </div>
            ) : (
              <p class="quiet">{text.writesOff}</p>
            )}
          </>
        )}
      </Loaded>
      <Failure reply={install.reply} />
      <Failure reply={remove.reply} />
    </Card>
  );
}
