// The user's arbiter as one module, for the pages that run it in the browser.
import { basename } from "node:path";
import { bundleArbiter } from "../host/site/bundle-arbiter.js";
import { USER_ARBITER } from "../host/site/inputs.js";
import type { ArbiterSource } from "../components/arbiters.js";
import { messageOf } from "../lib/input-error.js";

async function sourceOf(file: string): Promise<ArbiterSource> {
  const name = basename(file);
  try {
    return { name, code: (await bundleArbiter(file)).code };
  } catch (error) {
    // One that needs Node still has its place in the other loaders, so this is no reason to fail.
    console.error(`warning: ${name} cannot run in a browser: ${messageOf(error)}`);
    return { name, code: null };
  }
}

process.stdout.write(JSON.stringify(USER_ARBITER ? await sourceOf(USER_ARBITER) : null));
