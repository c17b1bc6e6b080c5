import type { Input } from "@observablehq/inputs";
import { html } from "htl";

/** Takes a file that is chosen, or dropped anywhere on the page. Its value is null until then. */
export function dropZone(sampleUrl: string): Input<File | null> {
  const picker = html<HTMLInputElement>`<input type="file" aria-label="Choose a log">`;
  const zone = html<Input<File | null>>`<div class="drop">
    <div class="bar"><b>Drop a CSV log here, or choose one:</b>${picker}</div>
    <div class="bar"><button onclick=${takeSample}>Try the sample</button><a href=${sampleUrl} download="sample-log.csv">Download the sample</a></div>
  </div>`;
  zone.value = null;

  function take(file: File | undefined): void {
    if (!file) return;
    zone.value = file;
    zone.dispatchEvent(new Event("input"));
  }

  async function takeSample(): Promise<void> {
    take(new File([await (await fetch(sampleUrl)).blob()], "sample-log.csv"));
  }

  picker.oninput = (event) => {
    event.stopPropagation();
    take(picker.files?.[0]);
    // The same file can then be chosen again after an edit.
    picker.value = "";
  };
  // A drop that narrowly missed the zone would otherwise make the browser leave the page.
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  };
  return zone;
}
