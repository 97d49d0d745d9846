import { minus, plus, times } from "../../draw/vector";
import type { Frame } from "../../worker/protocol";
import { indexOf } from "../balls";
import type { Easel } from "./table";

/** The widths of the mean force and of the greatest that can be told apart, in radii of the mean ball. */
const [meanWidth, mostWidth] = [0.25, 1];

/** Force chains: a line for each contact, from centre to centre or to a surface, as wide as its force. */
export function drawForces({ pen, camera, theme }: Easel, { forces, setup }: Frame): void {
  const radiusOf = (id: number): number => setup.radii[indexOf(setup, id)];
  const mean = (of: (contact: Frame["forces"][number]) => number): number =>
    forces.reduce((sum, contact) => sum + of(contact), 0) / forces.length;
  const radius = (mean(({ ball }) => radiusOf(ball)) * camera.scale) / pen.zoom;
  const usual = mean(({ force }) => force);
  const lines = forces
    .map(({ kind, ball, other, point, normal, force }) => {
      const from = minus(point, times(normal, radiusOf(ball)));
      const width = radius * Math.min((meanWidth * force) / usual, mostWidth);
      // The round end of a line stops at a surface.
      const beyond = kind === "ball" ? radiusOf(other) : (-width * pen.zoom) / 2 / camera.scale;
      const to = plus(point, times(normal, beyond));
      return { ends: [camera.toScreen(from), camera.toScreen(to)], width };
    })
    .filter(({ width }) => width > 0);
  // A rim sets the lines off from balls of any colour.
  for (const { ends, width } of lines)
    pen.line(ends, { color: theme.table, width: width + Math.min(width, 1.2) });
  for (const { ends, width } of lines) pen.line(ends, { color: theme.text, width });
}
