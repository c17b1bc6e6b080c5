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
    const note = { "@_message": printable(message), "#text": details.map(printable).join("\n") };
    const body = {
      passed: { "system-out": printable(message) },
      failed: { failure: note },
      skipped: { skipped: note },
    };
    return { "@_classname": "guardian", "@_name": printable(name), ...body[outcome] };
  });
  const totals = {
    "@_tests": cases.length,
    "@_failures": count("failed"),
    "@_skipped": count("skipped"),
  };
  const document = {
    "?xml": { "@_version": "1.0", "@_encoding": "UTF-8" },
    testsuites: { ...totals, testsuite: { "@_name": printable(suite), ...totals, testcase } },
  };
  return new XmlBuilder({ ignoreAttributes: false, format: true }).build(document).trimEnd();
}
