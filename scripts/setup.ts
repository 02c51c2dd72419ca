// Makes sure that this machine has a WebGPU adapter, installing Mesa's software driver where that is allowed.
// The library itself never installs anything.
import { install } from "./system_packages.ts";

/** Adapters are listed once in a process, so a new driver only shows in a new one. */
async function hasAdapter(): Promise<boolean> {
  const probe = "Deno.exit(await navigator.gpu.requestAdapter() ? 0 : 1)";
  // Without Vulkan, Deno falls back to OpenGL, which is too little tried to rely on.
  const env = Deno.build.os === "linux" ? { DENO_WEBGPU_BACKEND: "vulkan" } : undefined;
  const args = ["eval", "--unstable-webgpu", probe];
  const command = new Deno.Command(Deno.execPath(), { args, env, stderr: "null" });
  return (await command.output()).success;
}

if (!await hasAdapter()) {
  console.error("This machine has no WebGPU adapter. Mesa's software driver can stand in for one.");
  const installed = await install({
    "apt-get": ["mesa-vulkan-drivers"],
    dnf: ["mesa-vulkan-drivers"],
    pacman: ["vulkan-swrast", "vulkan-icd-loader"],
    zypper: ["libvulkan_lvp"],
    apk: ["mesa-vulkan-swrast", "vulkan-loader"],
  });
  if (!installed) Deno.exit(1);
  if (!await hasAdapter()) {
    console.error("The driver is installed, but there is still no adapter. `vulkaninfo --summary` may say why.");
    Deno.exit(1);
  }
}
