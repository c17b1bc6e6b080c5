import type { Fact } from "./origin.js";
import { printable } from "./printable.js";

export interface TestCase {
  name: string;
  outcome: "passed" | "failed" | "skipped";
  message: string;
  details: string[];
}

export interface TestSuite {
  name: string;
  origin: Fact[];
  cases: TestCase[];
}

const countIn = (cases: readonly TestCase[], outcome: TestCase["outcome"]): number =>
  cases.filter((test) => test.outcome === outcome).length;

// The schema that Jenkins and its kin use has no count of skipped tests at the top level.
const totalsOf = (cases: readonly TestCase[]): object => ({
  "@_tests": cases.length,
  "@_failures": countIn(cases, "failed"),
  "@_errors": 0,
});

function caseElement({ name, outcome, message, details }: TestCase): object {
  const [said, more] = [printable(message), details.map(printable).join("\n")];
  const body = {
    passed: { "system-out": said },
    failed: { failure: { "@_message": said, "@_type": "missed", "#text": more } },
    skipped: { skipped: said },
  };
  return { "@_classname": "guardian", "@_name": printable(name), "@_time": 0, ...body[outcome] };
}

const suiteElement = ({ name, origin, cases }: TestSuite): object => ({
  "@_name": printable(name),
  ...totalsOf(cases),
  "@_skipped": countIn(cases, "skipped"),
  "@_time": 0,
  properties: {
    property: origin.map(([fact, value]) => ({ "@_name": fact, "@_value": printable(value) })),
  },
  testcase: cases.map(caseElement),
});

export async function junitOf(suites: readonly TestSuite[]): Promise<string> {
  const { default: XmlBuilder } = await import("fast-xml-builder");
  const document = {
    "?xml": { "@_version": "1.0", "@_encoding": "UTF-8" },
    testsuites: {
      ...totalsOf(suites.flatMap(({ cases }) => cases)),
      testsuite: suites.map(suiteElement),
    },
  };
  return new XmlBuilder({ ignoreAttributes: false, format: true }).build(document).trimEnd();
}
