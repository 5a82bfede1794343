import * as z from "zod";

const MAX_LIMIT = 672;
const MAX_OFFSET = 10_000_000;

export function pageInput(defaultLimit: string) {
  return {
    limit: z.int().min(1).max(MAX_LIMIT).optional().describe(`Rows to return. Default: ${defaultLimit}.`),
    offset: z.int().min(0).max(MAX_OFFSET).default(0).describe("Rows to skip."),
  };
}

export const pageOutput = {
  total_count: z.number(),
  returned_count: z.number(),
  has_more: z.boolean(),
  next_offset: z.number().nullable(),
};

export function pageFacts(totalCount: number, offset: number, returnedCount: number) {
  const hasMore = offset + returnedCount < totalCount;
  return {
    total_count: totalCount,
    returned_count: returnedCount,
    has_more: hasMore,
    next_offset: hasMore ? offset + returnedCount : null,
  };
}
