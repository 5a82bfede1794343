import * as z from "zod";
import { accessPhrases } from "../../core/language/phrases/access.ts";
import { answer, type Call, defineRead, defineWrite, type Operation, unavailable } from "../operation.ts";
import { FOR_ADMINISTRATORS } from "./policy.ts";
import type { VoiceKey } from "./voice-key.ts";

export const voiceKeyOutput = z.object({ path: z.string(), url: z.string().nullable() });

function noKey({ say }: Call) {
  return unavailable(
    accessPhrases(say).noVoiceKey,
    "This key is made only by the add-on, with the option mcp.enabled on. Switch that on and try again.",
  );
}

export function voiceOperations(voiceKey: VoiceKey | null): Operation[] {
  return [
    defineRead({
      ...FOR_ADMINISTRATORS,
      name: "get_voice_key",
      title: "Reveal the key of Home Assistant's client",
      description:
        "The address to give Home Assistant's MCP integration. `url` is null if the Supervisor does not answer.",
      path: "voice-key",
      input: z.strictObject({}),
      output: voiceKeyOutput,
      async run(_input, call) {
        if (!voiceKey?.current()) return noKey(call);
        const url = await voiceKey.url();
        return answer(accessPhrases(call.say).voiceKey, { path: `/mcp/${voiceKey.current()}`, url });
      },
    }),
    defineWrite({
      ...FOR_ADMINISTRATORS,
      name: "set_voice_key",
      title: "Rotate the key of Home Assistant's client",
      description: "Replaces the key, and announces the new address to Home Assistant. The result does not show it.",
      path: "voice-key",
      input: z.strictObject({}),
      output: z.object({ rotated_at: z.number() }),
      propose(_input, call) {
        if (!voiceKey?.current()) return noKey(call);
        const data = { rotated_at: call.nowMs };
        let putInForce: () => void;
        return {
          kind: "proposal",
          summary: accessPhrases(call.say).voiceKeyRotated,
          dryRunSummary: accessPhrases(call.say).voiceKeyWouldBeRotated,
          data,
          change: { subject: "voice_key", inverterId: null, before: null, after: data },
          commit() {
            putInForce = voiceKey.stageNext();
          },
          takeEffect: () => putInForce(),
        };
      },
    }),
  ];
}
