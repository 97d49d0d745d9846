import { defineConfig } from "@playwright/test";

import { launchOptions } from "../playwright.config";

export default defineConfig({
  testMatch: "*.bench.ts",
  outputDir: "../../build/web-bench",
  reporter: "dot",
  workers: 1,
  timeout: 300_000,
  use: { launchOptions },
});
