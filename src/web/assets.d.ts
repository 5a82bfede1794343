declare module "*.css";

/** The add-on's translations. */
declare module "*.yaml" {
  interface Named {
    name: string;
    description: string;
  }
  export const configuration: Record<string, Named & { fields?: Record<string, Named> }>;
}
