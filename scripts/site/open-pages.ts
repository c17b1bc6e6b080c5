// Framework watches each file of a page, and leaks all those watchers whenever two change at once.
// Every change to its copy of src is made by the preview, which tells the open pages itself instead.
import { LoaderResolver } from "@observablehq/framework/dist/loader.js";

/** By then a new page has asked for its results, and a second look at it holds nothing up. */
const LOOK_AGAIN_MS = 300;

const openPages = new Set<{ update(): void }>();

LoaderResolver.prototype.watchFiles = () => ({ close() {} });

/** Framework calls this once for each open page. `reread` sends that page whatever has changed. */
LoaderResolver.prototype.watchPage = function (_path, reread) {
  // A page says that it is cut off once its socket closes. Framework closes it when `loadPage` fails,
  // but not when an import does, so that error is passed through `loadPage`, which `reread` calls at once.
  const hangUp = (error: Error): void => {
    this.loadPage = () => Promise.reject(error);
    void reread("change");
    delete this.loadPage;
  };
  let latest = Promise.resolve();
  const page = {
    // In turn, so that an older reading of the page never arrives after a newer one.
    update(): void {
      latest = latest.then(() => reread("change")).catch(hangUp);
    },
  };
  openPages.add(page);
  // A save may have come while Framework was first reading the page, and so not yet listening.
  setTimeout(() => page.update(), LOOK_AGAIN_MS);
  return { close: () => openPages.delete(page) };
};

export function updatePages(): void {
  for (const page of openPages) page.update();
}
