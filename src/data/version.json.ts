// For the pages that compute their results in the browser.
import { version } from "../host/site/version.js";

process.stdout.write(JSON.stringify(version()));
