import { html } from "htl";

const FAILED = "The results could not be computed. Under npm run dev, the terminal says why.";

/** Says so on the page while a loader runs or after it fails, so old results never pass for new. */
export async function loaded<Data>(loading: Promise<Data>): Promise<Data> {
  for (const earlier of document.querySelectorAll(".status.failed")) earlier.remove();
  const status = document.body.appendChild(
    html`<div class="status" role="status">Loading results…</div>`,
  );
  try {
    const data = await loading;
    status.remove();
    return data;
  } catch (error) {
    status.classList.add("failed");
    status.textContent = FAILED;
    throw error;
  }
}

/** The reverse of `toJson`. */
export async function loadJson(text: Promise<string>): Promise<unknown> {
  const revive = (_: string, value: unknown): unknown =>
    value === "Infinity" || value === "-Infinity" ? Number(value) : value;
  return JSON.parse(await loaded(text), revive);
}
