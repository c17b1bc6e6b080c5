/** One colour for each decision and each channel, on every page. style.css has the values. */
export const COLOURS = {
  NoAction: "var(--calm)",
  Warn: "var(--warn)",
  Brake: "var(--brake)",
  radar: "var(--radar)",
  camera: "var(--camera)",
  featured: "var(--featured)",
  path: "color-mix(in srgb, var(--featured) 35%, transparent)",
  shadow: "color-mix(in srgb, var(--theme-foreground) 16%, transparent)",
  acceptable: "var(--met)",
  ink: "var(--theme-foreground)",
  muted: "var(--theme-foreground-muted)",
  paper: "var(--theme-background)",
};
