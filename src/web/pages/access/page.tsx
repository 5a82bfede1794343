import { useDashboard } from "../../context.ts";
import { Keys } from "./keys.tsx";
import { Calls, Changes } from "./trail.tsx";
import { VoiceKey } from "./voice-key.tsx";

export function AccessPage() {
  const { may, session } = useDashboard();
  return (
    <>
      {may("list_keys") && <Keys />}
      {may("get_voice_key") && session.kind === "user" && !session.simulated && <VoiceKey />}
      <Changes />
      {may("list_calls") && <Calls />}
    </>
  );
}
