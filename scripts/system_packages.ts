// Installs system packages for the set-up scripts, or says how to.

const INSTALL_ARGUMENTS = {
  "apt-get": ["install", "-y", "--no-install-recommends"],
  dnf: ["install", "-y"],
  pacman: ["-S", "--noconfirm", "--needed"],
  zypper: ["--non-interactive", "install"],
  apk: ["add"],
};

/** The package managers that are known here. */
export const MANAGERS = Object.keys(INSTALL_ARGUMENTS) as (keyof Packages)[];

/** What something is called under each package manager. */
export type Packages = Partial<Record<keyof typeof INSTALL_ARGUMENTS, readonly string[]>>;

/** Runs a command, and returns whether it was there and succeeded. Its output is shown only if `shown`. */
async function succeeds([program, ...args]: readonly string[], shown: boolean = false): Promise<boolean> {
  const env = { DEBIAN_FRONTEND: "noninteractive" }, stderr = shown ? "inherit" : "null";
  try {
    return (await new Deno.Command(program!, { args, env, stdin: "null", stdout: "null", stderr }).output()).success;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}

/** Installs packages if this is root, or may be without a password. Otherwise prints the command, and returns false. */
export async function install(packages: Packages): Promise<boolean> {
  for (const [manager, names] of Object.entries(packages) as [keyof Packages, string[]][]) {
    if (!await succeeds([manager, "--version"])) continue;
    const steps = [[manager, ...INSTALL_ARGUMENTS[manager], ...names]];
    if (manager === "apt-get") steps.unshift([manager, "update"]);
    const root = Deno.uid() === 0;
    if (root || await succeeds(["sudo", "-n", "true"])) {
      console.error(`Installing ${names.join(", ")}...`);
      let done = false;
      // An update fails if any one source is down, which need not stop the install.
      for (const step of steps) done = await succeeds(root ? step : ["sudo", "-n", ...step], true);
      if (done) return true;
    }
    console.error(`Run this, and then try again:\n\n  ${steps.map((step) => `sudo ${step.join(" ")}`).join(" && ")}\n`);
    return false;
  }
  console.error(`Install what Debian calls ${packages["apt-get"]?.join(", ")}, or its like, and then try again.`);
  return false;
}
