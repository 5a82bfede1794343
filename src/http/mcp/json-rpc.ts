export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const RESOURCE_NOT_FOUND = -32002;

/** `id` is `null` when the request could not be read. */
export function failure(id: string | number | null, code: number, message: string) {
  return { jsonrpc: "2.0", id, error: { code, message } };
}
