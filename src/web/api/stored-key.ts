const ITEM = "batcontrol-edge-key";

/** A browser may forbid storage. The key then lasts as long as the page. */
function attempt<Value>(use: () => Value): Value | null {
  try {
    return use();
  } catch {
    return null;
  }
}

export function storedKey(): string | null {
  return attempt(() => sessionStorage.getItem(ITEM) ?? localStorage.getItem(ITEM));
}

export function storeKey(key: string | null, beyondThisTab: boolean): void {
  attempt(() => {
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(ITEM);
    if (key !== null) (beyondThisTab ? localStorage : sessionStorage).setItem(ITEM, key);
  });
}
