import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium, type LaunchOptions } from "@playwright/test";
import { findOnPath, installWithApt, isRoot } from "@/db/cluster/machine";

const programNames = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const macChrome = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

const disabledFeatures = [
  // The address bar's popups are pages, loaded for each context though nobody sees them: most of a second a test.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // Playwright's own choices. Chromium reads only the last list that it is given.
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
];

function find(): string | undefined {
  const candidates = [...programNames.map(findOnPath), macChrome, chromium.executablePath()];
  return candidates.find((path) => path && existsSync(path));
}

function install(): string {
  if (isRoot && findOnPath("apt-get")) installWithApt("chromium");
  else execFileSync("npx", ["playwright", "install", "chromium", "--no-shell"], { stdio: "inherit" });

  const installed = find();
  if (!installed)
    throw new Error("Chromium could not be installed. Install it, or set PORTICO_CHROMIUM to its path.");
  return installed;
}

/** The machine's Chromium, installed if there is none, and kept from calling home. */
export function chromiumOptions(): LaunchOptions {
  return {
    executablePath: process.env.PORTICO_CHROMIUM || (find() ?? install()),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      `--disable-features=${disabledFeatures.join(",")}`,
    ],
  };
}
