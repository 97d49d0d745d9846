import * as carom from "../../../bindings/wasm/src/api.js";
import type { Contact } from "./protocol.js";

export function inspectNextCollision(world: carom.World): Contact | null {
  const found = carom.inspectNextCollision(world);
  return found && ({ ...found.collision, ...found } as Contact);
}
