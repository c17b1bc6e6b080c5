/** A name that starts with a dot, such as the `._name` that macOS leaves beside a copied file. */
export const isHidden = (path: string): boolean => /(^|[/\\])\.[^/\\]*$/.test(path);
