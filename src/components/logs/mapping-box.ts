import { html } from "htl";
import { layoutOf } from "../../lib/logs/mapping/layout.js";
import { optionsOf, parseOptions, type Mapping } from "../../lib/logs/mapping/mapping.js";
import { textBox, type Input } from "../choices.js";
import { downloadButton, message } from "../elements.js";

const PLACEHOLDER = "--column time_s=Time:ms\n--column range_m=Distance:ft\n--derive-rate";
const SET_ASIDE = "The sample is read without these options. They apply again to your own logs.";

/** Its value is null while its text is at fault, which it then says. */
export interface MappingBox extends Input<Mapping | null> {
  use: (mapping: Mapping) => void;
  open: (file: File) => Promise<void>;
  /** For the sample, which has the usual columns. The text stays, for `resume` or Apply. */
  setAside: () => void;
  resume: () => void;
}

/** The checker of mapping files is large, so it is loaded only when one is opened or saved. */
const mappingFiles = (): Promise<typeof import("../../lib/logs/mapping/mapping-file.js")> =>
  import("../../lib/logs/mapping/mapping-file.js");

/** Takes the options of `replay` as they are typed for the command, so that any can be pasted. */
export function mappingBox(): MappingBox {
  const text = textBox("mapping", "Your own columns", PLACEHOLDER);
  const below = html`<div></div>`;
  const box = html<MappingBox>`<div class="mapping">${text}${below}</div>`;

  function read(): void {
    below.replaceChildren();
    try {
      const mapping = parseOptions(text.value);
      layoutOf(mapping);
      box.value = mapping;
      if (optionsOf(mapping).length > 0) void offerFile(mapping);
    } catch (error) {
      box.value = null;
      below.append(message(error));
    }
  }

  async function offerFile(mapping: Mapping): Promise<void> {
    const { mappingFileOf } = await mappingFiles();
    if (box.value !== mapping) return;
    const button = downloadButton("Download the mapping", "mapping.json", () =>
      mappingFileOf(mapping),
    );
    below.replaceChildren(html`<div class="bar small">${button}</div>`);
  }

  function override(value: Mapping | null, note: HTMLElement | string): void {
    box.value = value;
    below.replaceChildren(note);
    box.dispatchEvent(new Event("input"));
  }

  box.use = (mapping) => {
    (text.querySelector("textarea") as HTMLTextAreaElement).value = optionsOf(mapping).join("\n");
    text.querySelector("button")?.click();
  };
  box.open = async (file) => {
    try {
      box.use((await mappingFiles()).parseMappingFile(file.name, await file.text()));
    } catch (error) {
      override(null, message(error));
    }
  };
  box.setAside = () => override({}, text.value.trim() && html`<p class="small">${SET_ASIDE}</p>`);
  box.resume = () => {
    read();
    box.dispatchEvent(new Event("input"));
  };
  text.addEventListener("input", read);
  read();
  return box;
}
