import type { Input } from "@observablehq/inputs";
import { html } from "htl";

const isMapping = (file: File): boolean => /\.json$/i.test(file.name);

/** Takes files that are chosen, or dropped anywhere on the page. Its value is the logs among them. */
export function dropZone(
  sampleUrl: string,
  takeMapping: (file: File) => Promise<void>,
): Input<File[]> {
  const picker = html<HTMLInputElement>`<input type="file" multiple aria-label="Choose logs">`;
  const zone = html<Input<File[]>>`<div class="drop">
    <div class="bar"><b>Drop CSV logs or a mapping file here, or choose them:</b>${picker}</div>
    <div class="bar"><button onclick=${takeSample}>Try the sample</button><a href=${sampleUrl} download="sample-log.csv">Download the sample</a></div>
  </div>`;
  zone.value = [];

  async function take(given: File[]): Promise<void> {
    const files = given.filter(({ name }) => !name.startsWith("._"));
    for (const file of files.filter(isMapping)) await takeMapping(file);
    const logs = files.filter((file) => !isMapping(file));
    if (logs.length === 0) return;
    zone.value = logs;
    zone.dispatchEvent(new Event("input"));
  }

  async function takeSample(): Promise<void> {
    await take([new File([await (await fetch(sampleUrl)).blob()], "sample-log.csv")]);
  }

  picker.oninput = (event) => {
    event.stopPropagation();
    void take(Array.from(picker.files ?? []));
    // The same file can then be chosen again after an edit.
    picker.value = "";
  };
  // A drop that narrowly missed the zone would otherwise make the browser leave the page.
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    void take(Array.from(event.dataTransfer?.files ?? []));
  };
  return zone;
}
