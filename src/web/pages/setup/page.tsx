import { useEffect, useState } from "preact/hooks";
import { SECOND_MS } from "../../../core/time.ts";
import { dataOf, useAction, useRead } from "../../api/hooks.ts";
import { every, untilAnswered } from "../../api/polling.ts";
import type { Result } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { sectionOf } from "../../health-rows.ts";
import { Card } from "../../parts/card.tsx";
import { Notice } from "../../parts/notice.tsx";
import { Loaded } from "../../parts/reply.tsx";
import { EntityLists } from "./option-field.tsx";
import { Restart, SaveBar } from "./saving.tsx";
import { Section } from "./section.tsx";
import { Sentences } from "./sentences.tsx";

function OptionForm({ setup, onSaved }: { setup: Result<"get_setup">; onSaved(): void }) {
  const [changes, setChanges] = useState<Record<string, string>>({});
  const health = dataOf(useRead("get_health", every(15 * SECOND_MS)))?.sources ?? [];
  const noBattery = setup.sections.every(({ inverter_name }) => inverter_name === null);

  function change(name: string, typed: string | null): void {
    setChanges(({ [name]: _before, ...others }) => (typed === null ? others : { ...others, [name]: typed }));
  }

  return (
    <>
      <div class="sections">
        {setup.sections.map((section) => (
          <Section
            key={section.id}
            section={section}
            faulty={health.filter((row) => row.fault && sectionOf(row) === section.id)}
            noBattery={noBattery}
            changes={changes}
            onChange={change}
          />
        ))}
      </div>
      {Object.keys(changes).length > 0 && (
        <SaveBar
          key={JSON.stringify(changes)}
          changes={changes}
          canSave={setup.can_save}
          onSaved={onSaved}
          onDiscard={() => setChanges({})}
        />
      )}
    </>
  );
}

function Options({ onSaved }: { onSaved(runId: string): void }) {
  const { text } = useDashboard();
  const reply = useRead("get_setup", untilAnswered);
  // Once: it takes a look at the whole house.
  const entities = useAction("list_entities");
  useEffect(() => void entities.run(), []);
  return (
    <Card title={text.pages.setup} intro={text.setup.intro}>
      <EntityLists
        entities={dataOf(entities.reply)?.entities ?? []}
        options={dataOf(reply)?.sections.flatMap(({ fields }) => fields) ?? []}
      />
      <Loaded reply={reply}>{(setup) => <OptionForm setup={setup} onSaved={() => onSaved(setup.run_id)} />}</Loaded>
    </Card>
  );
}

export function SetupPage() {
  const { text, may } = useDashboard();
  const [saved, setSaved] = useState<{ runId: string; restarted: boolean } | null>(null);
  // This comes first: until the new run has reached Home Assistant, it takes everyone for a plain user.
  if (saved?.restarted === false) {
    return <Restart runId={saved.runId} onDone={() => setSaved({ ...saved, restarted: true })} />;
  }
  if (!may("get_setup")) return <Notice tone="info">{text.forAdministrators}</Notice>;
  return (
    <>
      {saved && <Notice tone="ok">{text.setup.inForce}</Notice>}
      <Options onSaved={(runId) => setSaved({ runId, restarted: false })} />
      {may("get_sentences") && <Sentences />}
    </>
  );
}
