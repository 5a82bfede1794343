import { useDashboard } from "../context.ts";

interface Props {
  name: string;
  /** May be typed after the number. */
  unit?: "%" | "kW";
  defaultValue?: string;
  placeholder?: string;
  required: boolean;
}

/** Not `type="number"`: in an English browser that drops a typed comma, so that 0,05 becomes 5. */
export function DecimalInput({ unit, ...field }: Props) {
  const { text } = useDashboard();
  const pattern = String.raw`\s*(\d+[.,]?\d*|[.,]\d+)\s*(${unit ?? ""})?\s*`;
  return (
    <input {...field} type="text" inputMode="decimal" autocomplete="off" pattern={pattern} title={text.decimalHint} />
  );
}

/** The number in what a `DecimalInput` let through. */
export function decimalOf(typed = ""): number {
  return Number.parseFloat(typed.replace(",", "."));
}
