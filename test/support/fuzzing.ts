import fc from "fast-check";

/** Every [holder, key] in plain data, at any depth. */
export function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

/** The keys that hold NaN or an infinity. */
export function notFiniteIn(value) {
  return placesIn(value).flatMap(([holder, key]) =>
    typeof holder[key] === "number" && !Number.isFinite(holder[key]) ? [key] : [],
  );
}

/** Damage for `damaged`. Some of the values that it puts in are times in the two days from `fromMs`. */
export function blowsFrom(fromMs: number, maxLength: number) {
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.double(),
    fc.date({ noInvalidDate: true }).map((date) => date.toISOString()),
    fc.integer({ min: 0, max: 200_000 }).map((second) => new Date(fromMs + second * 1000).toISOString()),
    fc.constantFrom(
      null,
      "",
      "unavailable",
      "2026-02-30T00:00",
      "2099-12-31T23:59:59Z",
      "2000-01-01 0:00",
      1e308,
      1798153200,
      "[",
      "__proto__",
    ),
  );
  return fc.array(fc.tuple(fc.nat(), fc.constantFrom("replace", "rename", "remove"), junk), { maxLength });
}

/** A copy of plain data, with values replaced, renamed and removed. */
export function damaged(sound, blows) {
  const data = JSON.parse(JSON.stringify(sound));
  for (const [where, how, value] of blows) {
    const all = placesIn(data);
    const [holder, key] = all[where % all.length] ?? [{}, ""];
    const old = holder[key];
    if (how === "replace" || Array.isArray(holder)) holder[key] = structuredClone(value);
    else delete holder[key];
    if (how === "rename" && typeof value === "string" && value !== "__proto__") holder[value] = old;
  }
  return data;
}
