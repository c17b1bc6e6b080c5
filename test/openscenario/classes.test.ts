import { expect, test } from "vitest";
import { trace } from "../../src/lib/evaluate/trace.js";
import { benchNamed } from "../evaluate/simulate.js";
import { ahead, open, parameter, scenario, speed, vehicle } from "./fixture.js";

const bodyAs = (element, attribute = "") =>
  vehicle("it")
    .replace("<Vehicle", `<${element} ${attribute}`)
    .replace("</Vehicle", `</${element}`);

/** Each cycle's reports of a body that stands 100 m ahead. */
function reportsOf(leadBody) {
  const parameters = [parameter("kind", "bicycle", "string")];
  const text = scenario({ parameters, leadBody, lead: [ahead(104), speed(0)] });
  const { frames } = trace(open(text).scenario(), 1, benchNamed("silent"));
  return frames.flatMap(({ reports }) => reports.filter(({ ghost }) => !ghost));
}

test.each([
  ["Vehicle", 'vehicleCategory="motorbike"', "vehicle"],
  ["Vehicle", "", "vehicle"],
  ["Vehicle", 'vehicleCategory="bicycle"', "cyclist"],
  ["Vehicle", 'vehicleCategory="$kind"', "cyclist"],
  ["Pedestrian", 'pedestrianCategory="pedestrian"', "pedestrian"],
  ["Pedestrian", 'pedestrianCategory="wheelchair"', "pedestrian"],
  ["Pedestrian", 'pedestrianCategory="animal"', undefined],
  ["MiscObject", 'miscObjectCategory="pole"', undefined],
])(
  "a %s with %s has the class %s, and is otherwise seen as a car is",
  (element, attribute, name) => {
    const reports = reportsOf(bodyAs(element, attribute));
    expect(new Set(reports.map(({ objectClass }) => objectClass))).toEqual(
      new Set([undefined, name]),
    );
    const classless = (all) => all.map((report) => ({ ...report, objectClass: undefined }));
    expect(classless(reports)).toEqual(classless(reportsOf(vehicle("it"))));
    expect(reports[0].rangeM).toBeGreaterThan(90);
  },
);
