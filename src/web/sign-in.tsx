import { useState } from "preact/hooks";
import type { Client, Reply } from "./api/client.ts";
import type { Session } from "./api/results.ts";
import { Card } from "./parts/card.tsx";
import { Field, Form } from "./parts/form.tsx";
import { Notice } from "./parts/notice.tsx";
import type { Texts } from "./texts/en.ts";

interface Props {
  client: Client;
  text: Texts;
  onSignedIn(reply: Reply<Session>): void;
  onCancel: (() => void) | null;
}

export function SignIn({ client, text, onSignedIn, onCancel }: Props) {
  const [problem, setProblem] = useState<string | null>(null);

  async function submit({ key = "", remember }: Record<string, string>): Promise<void> {
    // A key is often pasted with the quotes or the scheme that stood around it.
    const bare = key
      .trim()
      .replace(/^(["'])(.*)\1$/, "$2")
      .replace(/^bearer\s+/i, "");
    const reply = await client.signIn(bare, remember !== undefined);
    if (reply.kind === "answer") onSignedIn(reply);
    else if (reply.kind === "offline") setProblem(text.offline.title);
    else setProblem(reply.kind === "unauthenticated" ? text.signIn.wrong : reply.reason);
  }

  return (
    <main class="alone">
      <h1>Batcontrol Edge</h1>
      <Card title={text.signIn.title} intro={text.signIn.intro}>
        <pre>batcontrol-edge key create NAME --role admin</pre>
        <p class="quiet small">{text.signIn.inCheckout}</p>
        <Form onSubmit={submit}>
          <Field label={text.signIn.key} wide>
            <input name="key" type="password" autocomplete="current-password" required />
          </Field>
          <label class="tick wide">
            <input name="remember" type="checkbox" />
            {text.signIn.remember}
          </label>
          <div class="actions">
            <button type="submit" class="primary">
              {text.signIn.title}
            </button>
            {onCancel && (
              <button type="button" onClick={onCancel}>
                {text.cancel}
              </button>
            )}
          </div>
        </Form>
        {problem && <Notice tone="error">{problem}</Notice>}
      </Card>
    </main>
  );
}
