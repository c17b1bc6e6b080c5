/** For rolldown. With the arbiter and the simulator in one module, constants fold across their files. */
export const CORE_CHUNK = {
  groups: [{ name: "core", test: /src.lib.(guardian|sim|evaluate.(loop|measures))\b/ }],
};
