// Starts WebKitGTK on a screen of its own, and drives it through WebDriver. Playwright drives only its own build.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const START_LIMIT = 60_000;

/** @param {string} driverPath Of WebKitWebDriver. */
export async function startWebKit(driverPath) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  await once(screen, "spawn");
  const [display] = await once(screen.stdout, "data");
  const port = await findFreePort("127.0.0.1");
  const server = spawn(driverPath, [`--port=${port}`], {
    // Without a graphics card, compositing is emulated, and slow.
    env: { ...process.env, DISPLAY: `:${parseInt(display)}`, GDK_BACKEND: "x11", WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    stdio: "ignore",
    detached: true,
  });
  // The whole process group, since a frozen page obeys no request to quit.
  const stop = () => {
    if (server.pid) process.kill(-server.pid, "SIGKILL");
    screen.kill();
  };

  try {
    await once(server, "spawn");
    const address = `http://127.0.0.1:${port}`;
    await waitForServer(address, START_LIMIT);
    const builder = new Builder().disableEnvironmentOverrides().usingServer(address);
    return { driver: await builder.withCapabilities({ browserName: "MiniBrowser" }).build(), stop };
  } catch (error) {
    stop();
    throw error;
  }
}
