import { printable } from "./printable.js";

export interface TestCase {
  name: string;
  outcome: "passed" | "failed" | "skipped";
  message: string;
  details: string[];
}

export async function junitOf(suite: string, cases: readonly TestCase[]): Promise<string> {
  const { default: XmlBuilder } = await import("fast-xml-builder");
  const count = (outcome: TestCase["outcome"]): number =>
    cases.filter((test) => test.outcome === outcome).length;
  const testcase = cases.map(({ name, outcome, message, details }) => {
    const [said, more] = [printable(message), details.map(printable).join("\n")];
    const body = {
      passed: { "system-out": said },
      failed: { failure: { "@_message": said, "@_type": "missed", "#text": more } },
      skipped: { skipped: said },
    };
    return { "@_classname": "guardian", "@_name": printable(name), "@_time": 0, ...body[outcome] };
  });
  // The schema that Jenkins and its kin use has no count of skipped tests at the top level.
  const totals = { "@_tests": cases.length, "@_failures": count("failed"), "@_errors": 0 };
  const testsuite = {
    "@_name": printable(suite),
    ...totals,
    "@_skipped": count("skipped"),
    "@_time": 0,
    testcase,
  };
  const document = {
    "?xml": { "@_version": "1.0", "@_encoding": "UTF-8" },
    testsuites: { ...totals, testsuite },
  };
  return new XmlBuilder({ ignoreAttributes: false, format: true }).build(document).trimEnd();
}
