import type { ComponentChildren } from "preact";

export type FormValues = Record<string, string>;

interface FormProps {
  onSubmit(values: FormValues): void;
  onInput?(): void;
  children: ComponentChildren;
}

/** Fields that share a name, as a group of tick boxes does, give their values a line each. */
function valuesOf(form: HTMLFormElement): FormValues {
  const data = new FormData(form);
  return Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).join("\n")]));
}

export function Form({ onSubmit, onInput, children }: FormProps) {
  return (
    <form
      class="fields"
      onInput={onInput}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(valuesOf(event.currentTarget));
      }}
    >
      {children}
    </form>
  );
}

export function Field({ label, wide, children }: { label: string; wide?: boolean; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is its child
    <label class={wide ? "field wide" : "field"}>
      <span>{label}</span>
      {children}
    </label>
  );
}
