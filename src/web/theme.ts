import { useLayoutEffect, useState } from "preact/hooks";

export type Theme = "light" | "dark";

/** Behind ingress we are framed by Home Assistant's own page, on its origin. Another origin's frame gives `null`. */
function hostPage(): HTMLElement | null {
  return window.frameElement?.ownerDocument.documentElement ?? null;
}

function isBright(colour: string): boolean {
  const pixel = document.createElement("canvas").getContext("2d");
  if (!pixel) return false;
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = pixel.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 3 * 127;
}

/** The user's choice in Home Assistant, or else the system's. */
export function useTheme(): Theme {
  const [theme, setTheme] = useState<Theme>("light");
  useLayoutEffect(() => {
    const host = hostPage();
    const system = matchMedia("(prefers-color-scheme: dark)");
    function follow(): void {
      const textColour = host && getComputedStyle(host).getPropertyValue("--primary-text-color");
      const next = (textColour ? isBright(textColour) : system.matches) ? "dark" : "light";
      document.documentElement.dataset.theme = next;
      setTheme(next);
    }
    const observer = new MutationObserver(follow);
    if (host) observer.observe(host, { attributeFilter: ["style"] });
    system.addEventListener("change", follow);
    follow();
    return () => {
      observer.disconnect();
      system.removeEventListener("change", follow);
    };
  }, []);
  return theme;
}
