// Marks whatever is out of date, on any page. Framework's runtime knows just which cells wait for a
// loader, a module or a choice that has changed, and tells the observer that each cell is given.
import { Runtime, type Module, type Observer } from "observablehq:runtime";

/** The cells that are waiting, and the element that each one's output is in. */
const waiting = new Map<Observer, Element>();

function marking(observer: Observer, element: Element): Observer {
  const done = (): void => {
    waiting.delete(observer);
    if (![...waiting.values()].includes(element)) element.ariaBusy = null;
  };
  return {
    ...observer,
    pending() {
      waiting.set(observer, element);
      element.ariaBusy = "true";
      observer.pending?.();
    },
    fulfilled: done,
    rejected(error) {
      done();
      observer.rejected?.(error);
    },
  };
}

const modules = Object.getPrototypeOf(new Runtime().module()) as Module;
const { variable } = modules;
modules.variable = function (observer, options) {
  const element = typeof observer === "object" && observer._node;
  return variable.call(this, element ? marking(observer, element) : observer, options);
};

document.body.insertAdjacentHTML(
  "beforeend",
  `<div class="status" role="status">Running… Anything dimmed is out of date.</div>`,
);
