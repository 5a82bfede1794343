import { useEffect, useState } from "preact/hooks";
import { dataOf, useAction, useRead } from "../../api/hooks.ts";
import { untilAnswered } from "../../api/polling.ts";
import type { Result } from "../../api/results.ts";
import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { Notice } from "../../parts/notice.tsx";
import { Loaded } from "../../parts/reply.tsx";
import { EntityLists } from "./option-field.tsx";
import { Restart, SaveBar } from "./saving.tsx";
import { Section } from "./section.tsx";
import { Sentences } from "./sentences.tsx";

function OptionForm({ setup, onSaved }: { setup: Result<"get_setup">; onSaved(): void }) {
  const [changes, setChanges] = useState<Record<string, string>>({});
  const noBattery = setup.sections.every(({ inverter_name }) => inverter_name === null);

  function change(name: string, typed: string | null): void {
    setChanges(({ [name]: _before, ...others }) => (typed === null ? others : { ...others, [name]: typed }));
  }

  return (
    <>
      <div class="sections">
        {setup.sections.map((section) => (
          <Section key={section.id} section={section} noBattery={noBattery} changes={changes} onChange={change} />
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

function Options() {
  const { text } = useDashboard();
  const reply = useRead("get_setup", untilAnswered);
  // Once: it takes a look at the whole house.
  const entities = useAction("list_entities");
  useEffect(() => void entities.run(), []);
  const [savedInRun, setSavedInRun] = useState<string | null>(null);
  return (
    <Card title={text.pages.setup} intro={text.setup.intro}>
      <EntityLists
        entities={dataOf(entities.reply)?.entities ?? []}
        options={dataOf(reply)?.sections.flatMap(({ fields }) => fields) ?? []}
      />
      <Loaded reply={reply}>
        {(setup) =>
          savedInRun === setup.run_id ? (
            <Restart runId={setup.run_id} />
          ) : (
            <>
              {savedInRun && <Notice tone="ok">{text.setup.inForce}</Notice>}
              <OptionForm key={setup.run_id} setup={setup} onSaved={() => setSavedInRun(setup.run_id)} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}

export function SetupPage() {
  const { text, may } = useDashboard();
  if (!may("get_setup")) return <Notice tone="info">{text.forAdministrators}</Notice>;
  return (
    <>
      <Options />
      {may("get_sentences") && <Sentences />}
    </>
  );
}
