/**
 * Runs `work` one run at a time. Calls during a run lead to one more run, and resolve when that has ended. Never
 * rejects.
 */
export function coalesced(work: () => Promise<void>, onError: (error: unknown) => void): () => Promise<void> {
  let latest = Promise.resolve();
  let waiting = false;
  return () => {
    if (waiting) return latest;
    waiting = true;
    latest = latest
      .then(() => {
        waiting = false;
        return work();
      })
      .catch(onError);
    return latest;
  };
}
