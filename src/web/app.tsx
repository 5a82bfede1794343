import { useEffect, useMemo, useState } from "preact/hooks";
import { languageOf } from "../core/language/locale.ts";
import { SECOND_MS } from "../core/time.ts";
import type { Client, Reply } from "./api/client.ts";
import { dataOf } from "./api/hooks.ts";
import { every, poll } from "./api/polling.ts";
import type { Session } from "./api/results.ts";
import { type Dashboard, DashboardContext } from "./context.ts";
import { createFormat } from "./format.ts";
import { Notice } from "./parts/notice.tsx";
import { Shell } from "./shell.tsx";
import { SignIn } from "./sign-in.tsx";
import { de } from "./texts/de.ts";
import { en } from "./texts/en.ts";
import { useTheme } from "./theme.ts";

const TEXTS = { en, de };

/** Who is looking. It is asked again now and then, since rights and Home Assistant's language can change. */
function useSession(client: Client) {
  const [reply, setReply] = useState<Reply<Session> | null>(null);
  const [offline, setOffline] = useState(false);
  const [round, setRound] = useState(0);
  useEffect(() => {
    const polling = poll<Session>({
      ask: () => client.session(),
      use: (fresh) =>
        setReply((before) => (before?.kind === "answer" && /offline|refused/.test(fresh.kind) ? before : fresh)),
      freshForMs: every(30 * SECOND_MS),
    });
    const cancel = client.onEvent((event) => {
      if (event === "online" || event === "offline") setOffline(event === "offline");
      else polling.again();
    });
    return () => {
      cancel();
      polling.stop();
    };
  }, [client, round]);
  return { reply, offline, setReply, askAgain: () => setRound(round + 1) };
}

export function App({ client }: { client: Client }) {
  const theme = useTheme();
  const { reply, offline, setReply, askAgain } = useSession(client);
  const [wantsSignIn, setWantsSignIn] = useState(false);
  const session = dataOf(reply);
  const language = session?.locale.language ?? languageOf(navigator.language);
  const text = TEXTS[language];

  useEffect(() => {
    document.documentElement.lang = language;
  }, [language]);

  const dashboard = useMemo((): Dashboard | null => {
    if (!session) return null;
    const format = createFormat(session.locale);
    return { client, session, text, theme, format, may: (name) => session.operations.includes(name) };
  }, [JSON.stringify(session), theme]);

  function signedIn(fresh: Reply<Session>): void {
    setWantsSignIn(false);
    setReply(fresh);
    askAgain();
  }

  function switchUser(): void {
    if (client.hasKey()) {
      client.signOut();
      setReply(null);
      askAgain();
    } else setWantsSignIn(true);
  }

  if (wantsSignIn || reply?.kind === "unauthenticated") {
    const cancel = session && (() => setWantsSignIn(false));
    return <SignIn client={client} text={text} onSignedIn={signedIn} onCancel={cancel} />;
  }
  if (dashboard) {
    return (
      <DashboardContext.Provider value={dashboard}>
        <Shell offline={offline} onSwitchUser={switchUser} />
      </DashboardContext.Provider>
    );
  }
  return (
    <main class="alone">
      {reply === null && <p class="quiet">{text.loading}</p>}
      {reply?.kind === "offline" && (
        <Notice tone="warning" title={text.offline.title}>
          {text.offline.cure}
        </Notice>
      )}
      {reply?.kind === "refused" && <Notice tone="error">{reply.reason}</Notice>}
    </main>
  );
}
