import type { Scene } from "../../src/worker/protocol";
import { expect, test } from "./fixtures";
import { stored } from "./storage";

const rise = Math.sqrt(0.75);
const pyramid: Scene = {
  table: { width: 3, height: 6 },
  gravity: [0, -10],
  restitution: 0.5,
  wall_restitution: 0.5,
  balls: [3, 2, 1].flatMap((length, row) =>
    Array.from({ length }, (_, i) => ({ position: [0.5 + i + row / 2, 0.5 + row * rise], radius: 0.5 })),
  ),
};

test("a heap at rest wakes for each edit, and a reload keeps it as it moves @once", async ({
  sandbox,
  page,
}) => {
  const heights = async () => (await sandbox.saved()).balls.map(({ position }) => position[1]);
  await sandbox.visit();
  await sandbox.open(pyramid);
  await sandbox.set("Time", 1);
  await sandbox.panel("edit");
  const at = await sandbox.locate([3, 6]);

  await sandbox.drag(at(1.5, 0.5 + 2 * rise), at(1.5, 5));
  await page.mouse.up();
  await expect.poll(async () => (await heights())[5]).toBeGreaterThan(4.5);
  await sandbox.set("Time", 30);
  expect((await heights())[5], "the top ball falls back").toBeCloseTo(0.5 + 2 * rise, 6);

  await page.mouse.click(...at(0.5, 0.5));
  await sandbox.set("Radius", 0.25);
  await sandbox.set("Time", 60);
  expect((await heights())[0], "a shrunk ball drops to the floor").toBeCloseTo(0.25, 6);

  await page.getByRole("button", { name: "Next ball" }).click();
  await page.keyboard.press("Delete");
  await expect(sandbox.readout("balls")).toHaveText("5");
  await sandbox.set("Time", 60.25);
  const moving = await sandbox.saved();
  expect(moving.balls.some(({ velocity }) => velocity?.some((part) => part !== 0))).toBe(true);
  await stored(page, { time: 60.25 });
  await page.reload();
  await expect(sandbox.field("Time")).toHaveValue(/^60\.[23]/);
  expect(await sandbox.saved()).toEqual(moving);
});
