// The user's arbiter as one module, for the pages that run it in the browser.
import { basename } from "node:path";
import { factoryNamed } from "../host/open-bench.js";
import { bundleArbiter } from "../host/site/bundle-arbiter.js";
import { USER_ARBITER } from "../host/site/inputs.js";
import { writeJson } from "../host/site/loading.js";
import { version } from "../host/site/version.js";
import { messageOf } from "../lib/input-error.js";

async function codeOf(file: string): Promise<string | null> {
  // One that does not even load is a failure, and this says why.
  await factoryNamed(file);
  try {
    return await bundleArbiter(file);
  } catch (error) {
    // One that needs Node still has its place in the other loaders.
    console.error(`warning: ${basename(file)} cannot run in a browser: ${messageOf(error)}`);
    return null;
  }
}

if (!USER_ARBITER) writeJson(null);
else writeJson({ name: basename(USER_ARBITER), code: await codeOf(USER_ARBITER), ...version() });
