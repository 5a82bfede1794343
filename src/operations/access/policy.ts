import type { Options } from "../../options/schema.ts";
import type { Caller, Operation, Permission, Role } from "../operation.ts";

export const PERMISSIONS_OF: Record<Role, readonly Permission[]> = {
  viewer: ["mcp.read"],
  operator: ["mcp.read", "mcp.write"],
  admin: ["mcp.read", "mcp.write", "mcp.setup"],
};

export function writesAreOn(gates: Options["mcp"]): boolean {
  return gates.enabled && gates.allow_writes;
}

function concernsWholeHouse({ input, permission }: Operation): boolean {
  return permission === "mcp.setup" || (permission === "mcp.write" && !("inverter_id" in input.shape));
}

/** Why a caller may not use an operation, whatever its arguments. `null` if it may. */
export function objectionTo(operation: Operation, caller: Caller, gates: Options["mcp"]): string | null {
  if (operation.audience === "panel" && caller.origin !== "panel") return "This is for the dashboard alone.";
  if (operation.kind === "write" && caller.kind !== "user" && !writesAreOn(gates)) {
    return "Writes are switched off. The owner can allow them with the options mcp.enabled and mcp.allow_writes.";
  }
  if (!PERMISSIONS_OF[caller.role].includes(operation.permission)) {
    const needed = operation.permission === "mcp.write" ? "operator or admin" : "admin";
    return `This takes the permission ${operation.permission}, which the role ${caller.role} lacks. It takes the role ${needed}.`;
  }
  if (caller.inverterIds !== null && concernsWholeHouse(operation)) {
    return "This concerns the whole house, and the key is limited to some inverters. Use a key without that limit.";
  }
  return null;
}

/** Spread into an operation of the dashboard's access page. */
export const FOR_ADMINISTRATORS = { audience: "panel", page: "access", permission: "mcp.setup" } as const;
