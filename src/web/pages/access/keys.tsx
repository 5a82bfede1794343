import { useState } from "preact/hooks";
import { dataOf, useAction, useRead } from "../../api/hooks.ts";
import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { useConfirmed } from "../../parts/confirmation.tsx";
import { Copyable } from "../../parts/copyable.tsx";
import { Field, Form, type FormValues } from "../../parts/form.tsx";
import { Badge, Notice } from "../../parts/notice.tsx";
import { Failure, Loaded } from "../../parts/reply.tsx";

const ROLES = ["viewer", "operator", "admin"] as const;
const ADD_ON_PORT = 8099;

/** Ingress wants a browser's cookie, so a client goes to the add-on's own port. */
function NewKey({ secret }: { secret: string }) {
  const { text } = useDashboard();
  const behindIngress = location.pathname.startsWith("/api/hassio_ingress/");
  const url = new URL("mcp", behindIngress ? `http://${location.hostname}:${ADD_ON_PORT}/` : location.href).href;
  const client = { mcpServers: { batcontrol: { type: "http", url, headers: { Authorization: `Bearer ${secret}` } } } };
  return (
    <>
      <Notice tone="ok">{text.keys.shownOnce}</Notice>
      <Copyable label={text.signIn.key}>{secret}</Copyable>
      <Copyable label={text.keys.snippet}>{JSON.stringify(client, null, 2)}</Copyable>
      {behindIngress && <p class="quiet small">{text.keys.port(ADD_ON_PORT)}</p>}
    </>
  );
}

function KeyForm() {
  const { text } = useDashboard();
  const create = useAction("set_key");
  const inverters = dataOf(useRead("list_inverter_details"))?.inverters ?? [];
  // Kept apart from the reply, so that a second Enter does not take the key away.
  const [secret, setSecret] = useState<string | null>(null);

  async function submit({ name, role, only }: FormValues): Promise<void> {
    const reply = await create.run({ name: name?.trim(), role, ...(only && { inverter_ids: only.split("\n") }) });
    if (reply.kind === "answer") setSecret(reply.data.key);
  }

  return (
    <>
      <Form onSubmit={submit}>
        <Field label={text.keys.name}>
          <input name="name" type="text" autocomplete="off" required pattern=".*[^\s.].*" />
        </Field>
        <Field label={text.keys.role}>
          <select name="role">
            {ROLES.map((role) => (
              <option key={role} value={role}>
                {text.keys.roles[role]}
              </option>
            ))}
          </select>
        </Field>
        {inverters.length > 1 && (
          <fieldset class="wide row">
            <legend class="quiet small">{text.keys.limitTo}</legend>
            {inverters.map(({ id, name }) => (
              <label key={id} class="tick">
                <input name="only" type="checkbox" value={id} />
                {name}
              </label>
            ))}
          </fieldset>
        )}
        <div class="actions">
          <button type="submit" class="primary" disabled={create.busy}>
            {text.keys.create}
          </button>
        </div>
      </Form>
      <Failure reply={create.reply} />
      {secret && <NewKey secret={secret} />}
    </>
  );
}

export function Keys() {
  const { text, format, may, session } = useDashboard();
  const reply = useRead("list_keys");
  const revoke = useConfirmed("clear_key");
  const { enabled, allow_writes } = session.mcp;
  return (
    <Card title={text.keys.title} intro={text.keys.intro}>
      {!(enabled && allow_writes) && <Notice tone="info">{enabled ? text.writesOff : text.keys.mcpOff}</Notice>}
      <Loaded reply={reply}>
        {({ keys }) => (
          <ul class="key-list">
            {keys.length === 0 && <li class="quiet">{text.keys.none}</li>}
            {keys.map(({ name, role, inverter_ids, created_at }) => (
              <li key={name} class="row">
                <strong>{name}</strong>
                <Badge tone="neutral">{role}</Badge>
                <span class="quiet small">
                  {[inverter_ids?.join(", "), format.day(created_at)].filter(Boolean).join(" · ")}
                </span>
                {may("clear_key") && (
                  <button type="button" onClick={() => revoke.ask({ name })}>
                    {text.keys.revoke}
                  </button>
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {revoke.view}
      {may("set_key") && <KeyForm />}
    </Card>
  );
}
