import { html } from "htl";
import { isDbcName } from "../../lib/logs/formats/file-names.js";
import type { Input } from "../choices.js";
import { inTurn, onFiles, type Dropped } from "../dropped-files.js";
import type { MappingBox } from "./mapping-box.js";

const SAMPLE = "sample-log.csv";

const isLooseDbc = ({ path }: Dropped): boolean => isDbcName(path) && !path.includes("/");

/** One inside a folder is just another file there, as it is on the command line. */
const isMapping = ({ path }: Dropped): boolean => /^[^/]*\.json$/i.test(path);

/** It outlasts the zone, which is made afresh when the arbiter is saved under npm run dev. */
let shown = { logs: [] as Dropped[], isSample: false };
/** They stay for later logs, and may come before or after their own. */
const dbcs = new Map<string, Dropped>();

/** Takes files and folders that are chosen, or dropped anywhere on the page. Its value is the files. */
export function dropZone(sampleUrl: string, mapping: MappingBox): Input<Dropped[]> {
  const picker = html<HTMLInputElement>`<input type="file" multiple aria-label="Choose logs">`;
  const folderPicker = html<HTMLInputElement>`<input type="file" webkitdirectory>`;
  const dbcList = html`<div class="small"></div>`;
  const zone = html<Input<Dropped[]>>`<div class="drop">
    <div class="bar"><b>Drop logs, a folder of them, DBC files or a mapping file here, or choose:</b>${picker}<button onclick=${() => folderPicker.click()}>Choose a folder</button></div>
    <div class="bar"><button onclick=${() => inTurn(takeSample)}>Try the sample</button><a href=${sampleUrl} download=${SAMPLE}>Download the sample</a></div>
    ${dbcList}
  </div>`;
  const files = (): Dropped[] =>
    shown.logs.length === 0 || shown.isSample ? shown.logs : [...shown.logs, ...dbcs.values()];
  zone.value = files();
  listDbcs();
  if (shown.isSample) mapping.setAside();

  function show(logs: Dropped[], isSample = false): void {
    shown = { logs, isSample };
    zone.value = files();
    zone.dispatchEvent(new Event("input"));
  }

  function listDbcs(): void {
    dbcList.textContent = dbcs.size > 0 ? `DBC files: ${[...dbcs.keys()].join(", ")}.` : "";
  }

  async function take(taken: Dropped[]): Promise<void> {
    const logs = taken.filter((file) => !isMapping(file) && !isLooseDbc(file));
    for (const dbc of taken.filter(isLooseDbc)) dbcs.set(dbc.path, dbc);
    listDbcs();
    if (logs.length > 0) mapping.resume();
    for (const { file } of taken.filter(isMapping)) await mapping.open(file);
    if (logs.length > 0) show(logs);
    else if (taken.some(isLooseDbc)) show(shown.logs, shown.isSample);
  }

  async function takeSample(): Promise<void> {
    const file = new File([await (await fetch(sampleUrl)).blob()], SAMPLE);
    mapping.setAside();
    show([{ path: SAMPLE, file }], true);
  }

  onFiles([picker, folderPicker], take);
  return zone;
}
