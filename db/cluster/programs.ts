import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { Refusal } from "@/server/foundations/refusal";
import { findOnPath, installWithApt, isRoot, pathFolders, runInstaller } from "./machine";

export const OLDEST_VERSION = 14;
const PREFERRED_VERSION = 17;

/** Root's home is closed to the user that PostgreSQL runs as. */
const condaPrefix = isRoot ? "/opt/portico-postgresql" : join(homedir(), ".cache/portico/postgresql");

/** Where Debian, Red Hat and Homebrew keep a folder for each version, off the PATH. */
const versionedFolders = [
  { parent: "/usr/lib/postgresql", prefix: "" },
  { parent: "/usr", prefix: "pgsql-" },
  { parent: "/opt/homebrew/opt", prefix: "postgresql" },
  { parent: "/usr/local/opt", prefix: "postgresql" },
  { parent: "/home/linuxbrew/.linuxbrew/opt", prefix: "postgresql" },
];

function candidateFolders(): string[] {
  const versioned = versionedFolders
    .filter(({ parent }) => existsSync(parent))
    .flatMap(({ parent, prefix }) =>
      readdirSync(parent)
        .filter((name) => name.startsWith(prefix))
        .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
        .map((name) => join(parent, name, "bin")),
    );
  return [...versioned, ...pathFolders(), join(condaPrefix, "bin")];
}

function versionOf(program: string): number {
  const { stdout } = spawnSync(program, ["--version"], { encoding: "utf8", cwd: "/" });
  return Number(/\) (\d+)/.exec(stdout ?? "")?.[1]);
}

function find(wanted: number | undefined, needed: string): string | undefined {
  return candidateFolders()
    .filter((folder) => existsSync(join(folder, needed)))
    .find((folder) => {
      const version = versionOf(join(folder, needed));
      return wanted ? version === wanted : version >= OLDEST_VERSION;
    });
}

interface Installer {
  program: string;
  advice: string;
  /** Absent where this user may not use it. */
  install?: () => void;
}

function installers(wanted: number | undefined): Installer[] {
  const version = wanted ?? PREFERRED_VERSION;
  const debianPackage = wanted ? `postgresql-${wanted}` : "postgresql";
  const brewArgs = ["install", `postgresql@${version}`];
  const condaArgs = ["create", "-y", "-p", condaPrefix, "-c", "conda-forge", `postgresql=${version}`];
  const all: Installer[] = [
    {
      program: "apt-get",
      advice: `sudo apt-get install ${debianPackage}`,
      install: isRoot ? () => installWithApt(debianPackage) : undefined,
    },
    { program: "dnf", advice: "sudo dnf install postgresql-server" },
    {
      program: "brew",
      advice: `brew ${brewArgs.join(" ")}`,
      install: isRoot ? undefined : () => runInstaller("brew", brewArgs),
    },
    {
      program: "micromamba",
      advice: `micromamba ${condaArgs.join(" ")}`,
      install: () => runInstaller("micromamba", condaArgs),
    },
  ];
  return all.filter(({ program }) => findOnPath(program));
}

/**
 * The folder of PostgreSQL's programs that has the `needed` one. They are installed if there is none.
 * `wanted` is the major version of an existing cluster: no other can open it.
 */
export function postgresPrograms(wanted?: number, needed = "initdb"): string {
  const present = find(wanted, needed);
  if (present) return present;

  const available = installers(wanted);
  for (const { program, install } of available) {
    if (!install) continue;
    console.error(`Installing PostgreSQL with ${program}…`);
    install();
    const installed = find(wanted, needed);
    if (installed) return installed;
  }

  const fix = available[0] ? `Run "${available[0].advice}"` : "Install it and put its programs on the PATH";
  const otherwise = needed === "initdb" ? ", or set DATABASE_URL" : "";
  throw new Refusal(
    "unavailable",
    `PostgreSQL ${wanted ?? `${OLDEST_VERSION} or newer`} is not installed. ${fix}${otherwise}.`,
  );
}
