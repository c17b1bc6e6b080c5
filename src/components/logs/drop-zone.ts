import { html } from "htl";
import type { Input } from "../choices.js";
import { inTurn, onFiles, type Dropped } from "../dropped-files.js";
import type { MappingBox } from "./mapping-box.js";

const SAMPLE = "sample-log.csv";

/** One inside a folder is just another file there, as it is on the command line. */
const isMapping = ({ path }: Dropped): boolean => /^[^/]*\.json$/i.test(path);

/** It outlasts the zone, which is made afresh when the arbiter is saved under npm run dev. */
let shown = { logs: [] as Dropped[], isSample: false };

/** Takes files and folders that are chosen, or dropped anywhere on the page. Its value is the files. */
export function dropZone(sampleUrl: string, mapping: MappingBox): Input<Dropped[]> {
  const picker = html<HTMLInputElement>`<input type="file" multiple aria-label="Choose logs">`;
  const folderPicker = html<HTMLInputElement>`<input type="file" webkitdirectory>`;
  const zone = html<Input<Dropped[]>>`<div class="drop">
    <div class="bar"><b>Drop CSV logs, a folder of them or a mapping file here, or choose:</b>${picker}<button onclick=${() => folderPicker.click()}>Choose a folder</button></div>
    <div class="bar"><button onclick=${() => inTurn(takeSample)}>Try the sample</button><a href=${sampleUrl} download=${SAMPLE}>Download the sample</a></div>
  </div>`;
  zone.value = shown.logs;
  if (shown.isSample) mapping.setAside();

  function show(logs: Dropped[], isSample = false): void {
    shown = { logs, isSample };
    zone.value = logs;
    zone.dispatchEvent(new Event("input"));
  }

  async function take(files: Dropped[]): Promise<void> {
    const logs = files.filter((file) => !isMapping(file));
    if (logs.length > 0) mapping.resume();
    for (const { file } of files.filter(isMapping)) await mapping.open(file);
    if (logs.length > 0) show(logs);
  }

  async function takeSample(): Promise<void> {
    const file = new File([await (await fetch(sampleUrl)).blob()], SAMPLE);
    mapping.setAside();
    show([{ path: SAMPLE, file }], true);
  }

  onFiles([picker, folderPicker], take);
  return zone;
}
