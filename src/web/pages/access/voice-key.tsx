import { dataOf, useAction } from "../../api/hooks.ts";
import { useDashboard } from "../../context.ts";
import { Card } from "../../parts/card.tsx";
import { useConfirmed } from "../../parts/confirmation.tsx";
import { Copyable } from "../../parts/copyable.tsx";
import { Failure } from "../../parts/reply.tsx";

export function VoiceKey() {
  const { text } = useDashboard();
  const reveal = useAction("get_voice_key");
  const rotate = useConfirmed("set_voice_key", text.voiceKey.warning);
  const shown = dataOf(reveal.reply);

  // Each hides the other, so that an address on show is never one that has just been replaced.
  function toggle(): void {
    rotate.forget();
    if (shown) reveal.forget();
    else void reveal.run();
  }

  function askToRotate(): void {
    reveal.forget();
    void rotate.ask();
  }

  return (
    <Card title={text.voiceKey.title} intro={text.voiceKey.intro}>
      <div class="actions">
        <button type="button" onClick={toggle}>
          {shown ? text.voiceKey.hide : text.voiceKey.reveal}
        </button>
        <button type="button" onClick={askToRotate}>
          {text.voiceKey.rotate}
        </button>
      </div>
      {shown && <Copyable label={text.voiceKey.address}>{shown.url ?? shown.path}</Copyable>}
      <Failure reply={reveal.reply} />
      {rotate.view}
    </Card>
  );
}
