// Framework watches each file of a page, and leaks all those watchers whenever two change at once.
// Every change to its copy of src is made by the preview, which tells the open pages itself instead.
import { LoaderResolver } from "@observablehq/framework/dist/loader.js";

/** By then a new page has asked for its results, and a second look at it holds nothing up. */
const LOOK_AGAIN_MS = 300;

/** For each open page, what has Framework read it again and send it what has changed. */
const updates = new Set<() => Promise<void>>();
let latestRound: Promise<unknown> = Promise.resolve();
/** After each update, Framework closes the page's watch and at once opens another. */
let hasJustClosed = false;

LoaderResolver.prototype.watchFiles = (_page, _files, update) => {
  updates.add(update);
  // A save may have come while Framework was first reading the page, and so not yet listening.
  if (!hasJustClosed) setTimeout(updatePages, LOOK_AGAIN_MS);
  return {
    close() {
      updates.delete(update);
      hasJustClosed = true;
      queueMicrotask(() => (hasJustClosed = false));
    },
  };
};

/** One round at a time, so that an older reading of a page never arrives after a newer one. */
export function updatePages(): void {
  latestRound = latestRound.then(() => Promise.all([...updates].map((update) => update())));
}
