// By themselves here, so that asking does not load the reader.
export const isOpenScenarioFile = (path: string): boolean => /\.xosc$/i.test(path);

export const holdsCatalog = (text: string): boolean => /<([\w.-]+:)?Catalog\s/.test(text);
