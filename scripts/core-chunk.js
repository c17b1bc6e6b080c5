/** Has rolldown put the arbiter and the simulator in one module, where Node can inline their constants. */
export const CORE_CHUNK = {
  groups: [{ name: "core", test: /src.lib.(guardian|sim|evaluate.(loop|measures))\b/ }],
};
