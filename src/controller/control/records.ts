import * as z from "zod";
import { faultSchema } from "../../core/fault.ts";
import { MODES } from "../../core/modes.ts";
import { writeSchema } from "../../homeassistant/inverters/write.ts";
import type { Log } from "../../runtime/log.ts";
import type { Documents } from "../../store/documents.ts";

const undoRecordSchema = z.object({
  profile: z.string(),
  /** `null` where it is known only from the guard's note. */
  mode: z.enum(MODES).nullable(),
  found: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  /** What the guard is told. */
  note: z.string(),
  undo: z.array(writeSchema),
});

const recordSchema = z.object({
  inverterId: z.string(),
  undoRecord: undoRecordSchema.nullable(),
  takeover: faultSchema.nullable(),
  /** Commands that counted against the budget, on this local date. */
  spent: z.object({ date: z.string(), count: z.number() }),
});

/** Something of ours may stand on the inverter, and this is how to take it back. */
export type UndoRecord = z.output<typeof undoRecordSchema>;
type ControlRecord = z.output<typeof recordSchema>;

/** What control must remember across a crash. Reads come from memory. */
export interface ControlRecords {
  load(): void;
  idsToUndo(): string[];
  of(inverterId: string): ControlRecord;
  /** For what must be on disk before we act. If it cannot be stored nothing changes, and the answer is false. */
  commit(inverterId: string, change: Partial<ControlRecord>): boolean;
  /** For what has happened. It holds even if the disk is full, and is stored when that is possible again. */
  note(inverterId: string, change: Partial<ControlRecord>): void;
  /** Catches up after a write that failed. Returns whether the disk is up to date. */
  flush(): boolean;
}

export function createControlRecords({ documents, log }: { documents: Documents; log: Log }): ControlRecords {
  const open = () => documents.open("control", z.array(recordSchema), { durable: true });
  let records = new Map<string, ControlRecord>();
  let behind = false;

  const of = (inverterId: string): ControlRecord =>
    records.get(inverterId) ?? { inverterId, undoRecord: null, takeover: null, spent: { date: "", count: 0 } };

  function store(next: Map<string, ControlRecord>): boolean {
    try {
      open().write([...next.values()]);
      behind = false;
    } catch (error) {
      if (!behind) log.error({ err: error }, "The state of control could not be stored.");
      behind = true;
    }
    return !behind;
  }

  const changed = (inverterId: string, change: Partial<ControlRecord>) =>
    new Map(records).set(inverterId, { ...of(inverterId), ...change });

  return {
    load() {
      records = new Map(
        open()
          .read()
          ?.map((record) => [record.inverterId, record]),
      );
    },
    idsToUndo: () => [...records.values()].filter(({ undoRecord }) => undoRecord).map(({ inverterId }) => inverterId),
    of,
    commit(inverterId, change) {
      const next = changed(inverterId, change);
      if (store(next)) records = next;
      return !behind;
    },
    note(inverterId, change) {
      records = changed(inverterId, change);
      store(records);
    },
    flush: () => !behind || store(records),
  };
}
