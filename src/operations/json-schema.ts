import * as z from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** What a model needs, and no more: it pays for each token, at every turn. */
export function jsonSchemaOf(schema: z.ZodType, io: "input" | "output"): JsonSchema & { type: "object" } {
  const { $schema: _dialect, ...converted } = z.toJSONSchema(schema, {
    io,
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.format) delete jsonSchema.pattern;
      delete jsonSchema.propertyNames;
      // A later release may add fields, and a client that kept this schema must still take its results.
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return { ...converted, type: "object" };
}
