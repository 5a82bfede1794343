/** Prints a figure beside its target. A miss makes the benchmark fail. */
export function check(figure: string, target: string, met: boolean): void {
  console.log(`${met ? "met   " : "MISSED"} ${figure} (target: ${target})`);
  if (!met) process.exitCode = 1;
}
