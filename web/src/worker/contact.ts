import * as carom from "../../../bindings/wasm/src/api.js";
import type { Contact } from "./protocol.js";

export function inspectNextCollisions(world: carom.World): Contact[] {
  const all = carom.inspectNextCollisions(world);
  return all.map(
    (found, place) => ({ ...found.collision, ...found, together: [place, all.length] }) as Contact,
  );
}
