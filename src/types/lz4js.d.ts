declare module "lz4js" {
  const lz4: {
    /** Returns how far the output is now filled. */
    decompressBlock(
      input: Uint8Array,
      output: Uint8Array,
      start: number,
      length: number,
      filled: number,
    ): number;
  };
  export default lz4;
}
