import type { Cancel } from "./clock.ts";

export interface Listeners<Event = void> {
  add(listener: (event: Event) => void): Cancel;
  emit(event: Event): void;
}

export function createListeners<Event = void>(): Listeners<Event> {
  const listeners = new Set<(event: Event) => void>();
  return {
    add(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    emit(event) {
      for (const listener of [...listeners]) listener(event);
    },
  };
}
