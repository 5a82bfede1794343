import type { Order } from "../../core/control.ts";
import type { Fault } from "../../core/fault.ts";
import { isForcedMode } from "../../core/modes.ts";
import type { States } from "../../homeassistant/inverters/amounts.ts";
import type { Binding } from "../../homeassistant/inverters/binding.ts";
import type { Guard } from "../../homeassistant/inverters/guard.ts";
import { OwnerError } from "../../runtime/owner-error.ts";
import { isChange } from "./budget.ts";
import type { CommandTracker } from "./command-tracker.ts";
import { budgetSpent, DISK_FULL, leftoverOf, wouldCrossCharge } from "./faults.ts";
import type { UndoRecord } from "./records.ts";
import { needsGuard, type Prepared, prepare } from "./sender.ts";
import { type Transition, turnOf } from "./sequencing.ts";
import { isForeign } from "./undo-record.ts";

interface Scene {
  order: Order;
  /** Or why there is none. */
  binding: Binding | Fault;
  undoRecord: UndoRecord | null;
  tracker: CommandTracker;
  guard: Guard;
  states: States;
  budget: { spent: number; limit: number };
  diskFull: boolean;
  transition: Transition;
  others: readonly Transition[];
}

export type Move =
  /** What is wanted stands. */
  | { kind: "rest" }
  /** For another inverter, a retry or an entity. */
  | { kind: "wait" }
  | { kind: "let_go" }
  | { kind: "give"; prepared: Prepared; counted: boolean; noteSuffices: boolean };

/** Why the order is not carried out. `shared`: only because of another inverter. */
export interface Hindrance {
  fault: Fault;
  shared: boolean;
}

function releasing({ undoRecord, tracker, transition, others }: Scene): Move {
  if (!undoRecord) return { kind: "rest" };
  const turn = turnOf({ ...transition, wanted: "self_consumption" }, others);
  return { kind: tracker.backOff.waitMs("self_consumption") > 0 || turn === "wait" ? "wait" : "let_go" };
}

function obstacleTo(binding: Binding, { order, guard }: Scene): Fault | null {
  const { mode } = order.command;
  if (!binding.allowedModes.includes(mode)) {
    return { cause: `Inverter ${order.inverterId} has no mode ${mode}.`, cure: "Choose one of its modes." };
  }
  return binding.missing.get(mode) ?? (needsGuard(binding, order.command) ? guard.fault() : null);
}

function writing(binding: Binding, scene: Scene): Move | Fault {
  const { order, undoRecord, tracker, budget } = scene;
  const obstacle = obstacleTo(binding, scene);
  if (obstacle) return obstacle;
  const standing = tracker.standing()?.command;
  const changes = !standing || isChange(standing, order, budget.spent / budget.limit);
  if (!changes && !tracker.renewalDue()) return { kind: "rest" };
  const counted = changes && !order.safety;
  if (counted && budget.spent >= budget.limit) return budgetSpent(order.inverterId, budget.limit);
  // The guard's note is record enough for a safety write.
  const noteSuffices = order.safety && scene.guard.fault() === null;
  if (changes && scene.diskFull && !noteSuffices) return DISK_FULL;
  try {
    return { kind: "give", prepared: prepare(binding, order.command, undoRecord, scene.states), counted, noteSuffices };
  } catch (error) {
    if (error instanceof OwnerError) return error.fault;
    throw error;
  }
}

/** What to do about one inverter now. Whatever keeps an order from being carried out ends in letting go. */
export function nextMove(scene: Scene): Move & { hindrance?: Hindrance } {
  const { order, binding, undoRecord, tracker, guard, transition, others } = scene;
  const { mode } = order.command;
  const hindered = (fault: Fault, shared = false) => ({ ...releasing(scene), hindrance: { fault, shared } });
  if (mode === "self_consumption") return releasing(scene);
  if ("cause" in binding) return hindered(binding);
  const releaseFault = tracker.backOff.fault("self_consumption");
  if (undoRecord && isForeign(undoRecord, binding, scene.states))
    return releaseFault ? hindered(releaseFault) : releasing(scene);
  // A hold undoes the rest of what stands by itself, and the car cannot wait for two rounds of reading back.
  const urgent = mode === "hold" && order.safety && tracker.knowsAllChanges();
  const overdue = undoRecord && tracker.mustLetGo() && !releaseFault && !urgent;
  if (overdue || tracker.backOff.waitMs(mode) > 0) return undoRecord ? releasing(scene) : { kind: "wait" };
  // Until those are put back, our own old settings would be taken for the owner's.
  const ours = [...binding.entities.values()].map(({ entityId }) => entityId);
  const former = others.find(({ orphaned }) => orphaned.some((entityId) => ours.includes(entityId)));
  if (former) return former.stuck ? hindered(leftoverOf(former.inverterId), true) : { kind: "wait" };

  const move = writing(binding, scene);
  if ("cause" in move) {
    // Just after a start, of ours or of Core's, the guard and the entities need a moment to appear.
    const standing = tracker.standing()?.command;
    const canWait = standing ? !isChange(standing, order, 0) : !undoRecord && !guard.settled();
    return tracker.unsettled() && canWait ? { kind: "wait" } : hindered(move);
  }
  // One that is stuck itself goes on trying, or two of them would wait for each other for ever.
  const stuck = isForcedMode(mode) && !transition.stuck ? others.find((other) => other.stuck) : undefined;
  if (stuck) return hindered(wouldCrossCharge(stuck.inverterId), true);
  if (move.kind !== "give") return move;
  const turn = turnOf(transition, others);
  // Written one entity after the other, a reversal would run the old direction at the new power.
  const reverses = isForcedMode(mode) && isForcedMode(transition.present) && move.prepared.writes.length > 1;
  const viaRest = undoRecord !== null && undoRecord.mode !== mode && (binding.profile.via_self_consumption || reverses);
  // Even a command that needs no guard is better off with one.
  if (turn === "wait" || !(guard.settled() || order.safety)) return { kind: "wait" };
  return turn === "let_go_first" || viaRest ? releasing(scene) : move;
}
