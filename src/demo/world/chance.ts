/** Seeded chance without state, so that any moment can be asked about, in any order. All values are 0 to 1. */
interface Chance {
  /** Independent for each whole `index`. */
  draw(index: number): number;
  /** Glides from one draw to the next as `position` grows by 1. */
  drift(position: number): number;
}

/** MurmurHash3's finaliser. */
function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

export function chanceOf(seed: number, topic: string): Chance {
  const key = [...topic].reduce((mixed, letter) => scramble(mixed + letter.charCodeAt(0)), scramble(seed));
  const draw = (index: number) => scramble(key + scramble(index)) / 2 ** 32;
  return {
    draw,
    drift(position) {
      const index = Math.floor(position);
      const share = (1 - Math.cos(Math.PI * (position - index))) / 2;
      return draw(index) * (1 - share) + draw(index + 1) * share;
    },
  };
}
