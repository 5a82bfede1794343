const PATHS = {
  self_consumption: "M3 11 12 4l9 7M5.5 9.5V20h13V9.5M10 20v-6h4v6",
  hold: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  grid_charge: "M13 3 5 14h6l-1 7 9-12h-6z",
  limit_charge: "M7 16a5 5 0 0 1 10 0M3 16h18M7 20h10M12 5v2.5M4.5 8.5l1.7 1.7M19.5 8.5l-1.7 1.7",
  export: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 15v5h14v-5",
  ok: "m5 12.5 4.5 4.5L19 7.5",
  info: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M12 11v5.5M12 7.7v.1",
  warning: "M12 4 2.5 20h19zM12 10v4.5M12 17.3v.1",
  error: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M9 9l6 6M15 9l-6 6",
  simulated: "M9 3h6M10 3v6L4.5 20h15L14 9V3M7.5 14.5h9",
  neutral: "M7 12h10",
};

type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
