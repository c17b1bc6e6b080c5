import type { Figure, Fit } from "../fit/fit.js";
import { SENSORS } from "../guardian/types.js";
import type { Preset } from "../sim/sensors/settings.js";
import type { Block } from "./document.js";
import { fixed, plural } from "./format.js";

export interface FitOutput extends Fit {
  /** The settings file, if one was written. */
  out: string | null;
  preset: Preset;
  files: string[];
  hours: number;
  /** About the logs. */
  warnings: string[];
  /** One that runs the road suite with the file. */
  command: string | null;
}

const describeInterval = ({ interval }: Figure): string =>
  interval ? `${interval.lower} to ${interval.upper}` : "";

function remarksOn({ ratesHz, figures, preset }: FitOutput): string[] {
  const rates = SENSORS.map((sensor) => {
    const rateHz = ratesHz[sensor];
    if (rateHz !== null)
      return `The ${sensor} reports at ${fixed(rateHz, 1, "Hz")}${rateHz < 19 ? "; the simulated one still reports at 20 Hz" : ""}.`;
    return `The logs have no lasting ${sensor} track. The simulated car still has the ${preset} preset's ${sensor}; --fault ${sensor}:blind takes it away.`;
  });
  const fitted = figures.filter(({ status }) => status === "fitted").length;
  return [
    `${fitted} of ${plural(figures.length, "setting")} fitted. The rest are the ${preset} preset's, which are assumptions.`,
    ...rates,
    "A sensor's own tracker smooths its noise into errors that last, so a small white noise does not make a good sensor.",
    "Every track within 120 m and 5 m aside that dies within a second counts as a ghost.",
    "The settings that name no sensor, such as ghostMaxCycles, hold for both.",
  ];
}

function document(output: FitOutput): Block[] {
  const { files, hours, figures, out, command, warnings } = output;
  const measured = figures.filter(({ interval }) => interval);
  const unmeasured = figures.filter(({ interval }) => !interval);
  const rows = measured.map((figure) => [
    figure.name,
    figure.status === "fitted" ? "fitted" : "left",
    `${figure.value} ${figure.unit}`,
    describeInterval(figure),
    String(figure.presetValue),
    figure.data ? plural(figure.data.count, figure.data.of) : "",
    figure.reason ?? "",
  ]);
  const namesFor = (reason: string | null): string =>
    unmeasured.flatMap((figure) => (figure.reason === reason ? figure.name : [])).join(", ");
  return [
    {
      title: `Sensors fitted to ${fixed(60 * hours, 1, "minutes")} of driving, in ${plural(files.length, "log")}`,
    },
    { table: [["Setting", "Result", "Value", "95% interval", "Preset", "From", "Note"], ...rows] },
    { lines: ["Left at the preset's value, with no estimate:"] },
    {
      list: [...new Set(unmeasured.map(({ reason }) => reason))].map(
        (reason) => `${namesFor(reason)}: ${reason}.`,
      ),
    },
    { lines: remarksOn(output) },
    { list: warnings.map((warning) => `Warning: ${warning}`) },
    {
      lines: [
        out === null
          ? "Add --out FILE to write these settings."
          : `Wrote ${out}${warnings.length > 0 ? ", but mend those warnings before you trust it" : ""}. To try an arbiter with these sensors:`,
      ],
    },
    { commands: command ? [command] : [] },
  ];
}

export const FIT_REPORT = { document };
