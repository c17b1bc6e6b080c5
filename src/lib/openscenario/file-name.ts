/** By itself here, so that asking does not load the reader. */
export const isOpenScenarioFile = (path: string): boolean => /\.xosc$/i.test(path);
