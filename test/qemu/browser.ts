import { execaSync } from "execa";
import { chromium } from "playwright-core";

/** The system's Chromium, with no window. */
export function launchChromium() {
  return chromium.launch({ executablePath: execaSync("which", ["chromium"]).stdout });
}
