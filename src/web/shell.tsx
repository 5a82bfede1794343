import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import type { Operation } from "../operations/operation.ts";
import { type Dashboard, useDashboard } from "./context.ts";
import { AccessPage } from "./pages/access/page.tsx";
import { ControlPage } from "./pages/control/page.tsx";
import { HealthPage } from "./pages/health.tsx";
import { JournalPage } from "./pages/journal.tsx";
import { NowPage } from "./pages/now/page.tsx";
import { SavingsPage } from "./pages/savings/page.tsx";
import { SetupPage } from "./pages/setup/page.tsx";
import { Notice } from "./parts/notice.tsx";

interface Page {
  /** As the `links` of a result name it. */
  id: Operation["page"];
  View: ComponentType;
  hasTab?(dashboard: Dashboard): boolean;
}

const NOW: Page = { id: "now", View: NowPage };

const PAGES: Page[] = [
  NOW,
  { id: "journal", View: JournalPage },
  { id: "savings", View: SavingsPage },
  { id: "health", View: HealthPage },
  // Also while writes are off: the page then says how to switch them on.
  { id: "control", View: ControlPage, hasTab: ({ session }) => session.role !== "viewer" },
  { id: "setup", View: SetupPage, hasTab: ({ may }) => may("get_setup") },
  { id: "access", View: AccessPage, hasTab: ({ may }) => may("list_keys") },
];

function usePage(): Page {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return PAGES.find(({ id }) => hash === `#/${id}`) ?? NOW;
}

function PageView({ page: { View } }: { page: Page }) {
  const { text } = useDashboard();
  const [error] = useErrorBoundary(reportError);
  return error ? <Notice tone="error">{text.broken}</Notice> : <View />;
}

export function Shell({ offline, onSwitchUser }: { offline: boolean; onSwitchUser(): void }) {
  const dashboard = useDashboard();
  const { text, session, client } = dashboard;
  const page = usePage();

  useEffect(() => {
    document.title = `${text.pages[page.id]} · Batcontrol Edge`;
    const tab = document.querySelector<HTMLElement>("nav [aria-current]");
    tab?.parentElement?.scrollTo({ left: tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2 });
  }, [page, text]);

  return (
    <>
      <header class="bar">
        <h1>Batcontrol Edge</h1>
        <nav>
          {PAGES.filter(({ hasTab }) => hasTab?.(dashboard) ?? true).map(({ id }) => (
            <a key={id} href={`#/${id}`} aria-current={id === page.id ? "page" : undefined}>
              {text.pages[id]}
            </a>
          ))}
        </nav>
        {session.kind !== "user" && (
          <button type="button" class="plain" title={session.name} onClick={onSwitchUser}>
            {client.hasKey() ? text.signIn.signOut : text.signIn.title}
          </button>
        )}
      </header>
      <main>
        {session.simulated && (
          <Notice tone="simulated" title={text.simulated.title}>
            {text.simulated.meaning}
          </Notice>
        )}
        {offline && (
          <Notice tone="warning" title={text.offline.title}>
            {text.offline.stale} {text.offline.cure}
          </Notice>
        )}
        <div class={offline ? "page stale" : "page"}>
          <PageView key={page.id} page={page} />
        </div>
      </main>
    </>
  );
}
