/** The field names at each path into the result. A list stands for all of its items. */
export function fieldsOf(value, at = "", found = {}) {
  if (Array.isArray(value)) for (const item of value) fieldsOf(item, at, found);
  else if (typeof value === "object" && value !== null && !at.endsWith("settings")) {
    found[at || "."] = [...new Set([...(found[at || "."] ?? []), ...Object.keys(value)])];
    for (const [name, item] of Object.entries(value)) fieldsOf(item, `${at}.${name}`, found);
  }
  return found;
}
