import { html } from "htl";
import { message } from "../elements.js";
import type { LogAnswer, LogTask } from "./worker.js";

/** Runs a task off the page's thread, with a progress bar in `slot`, and then fills the slot. */
export function fillFromWorker<Done>(
  slot: HTMLElement,
  task: LogTask,
  draw: (done: Done) => Node,
): Worker {
  const worker = new Worker(import.meta.resolve("./worker.js"), { type: "module" });
  const progress = html<HTMLProgressElement>`<progress aria-label="Reading the log"></progress>`;
  const finish = (content: Node): void => {
    worker.terminate();
    slot.replaceChildren(content);
  };
  worker.onerror = (event) =>
    finish(message(event.message || "the log's worker could not be loaded"));
  worker.onmessage = ({ data }: MessageEvent<LogAnswer>) => {
    if ("progress" in data) progress.value = data.progress;
    else finish("error" in data ? message(data.error) : draw(data.done as Done));
  };
  slot.replaceChildren(progress);
  worker.postMessage(task);
  return worker;
}
