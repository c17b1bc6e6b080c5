import { decompress as decompressZstd } from "fzstd";
import {
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
  type ColumnMetaData,
  type Compressors,
  type DecodedArray,
  type FileMetaData,
  type ParquetParsers,
  type SchemaTree,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { messageOf, UnreadableFile } from "../../../input-error.js";
import { isGzipped, requireSmallChunk, type LogFile, type Slices } from "../log-file.js";
import { EACH, type Path } from "../nested.js";

/** A run of equal or blank values is stored in a few bytes, and each takes room when read. */
const MAX_GROUP_VALUES = 128_000_000;

/** As text, so that a timestamp is read just as one in CSV is. */
function isoTime(count: bigint, decimals: number): string {
  const perS = 10n ** BigInt(decimals);
  // eslint-disable-next-line no-restricted-globals -- Formatting reads no clock.
  const whole = new Date(1000 * Number(count / perS)).toISOString().slice(0, 19);
  return `${whole}.${String(count % perS).padStart(decimals, "0")}Z`;
}

const PARSERS: Partial<ParquetParsers> = {
  timestampFromMilliseconds: (count) => isoTime(count, 3),
  timestampFromMicroseconds: (count) => isoTime(count, 6),
  timestampFromNanoseconds: (count) => isoTime(count, 9),
};

/** A Parquet file's columns, within the limits on what may be unpacked at once. */
export class Table {
  readonly paths: Path[];
  /** The row groups that have rows. */
  readonly groups: number[];

  private constructor(
    private readonly name: string,
    private readonly file: Slices,
    private readonly metadata: FileMetaData,
  ) {
    this.paths = parquetSchema(metadata).children.flatMap((column) => pathsIn(column, []));
    this.groups = [...metadata.row_groups.keys()].filter((group) => this.rowsIn(group) > 0);
  }

  static async open(log: LogFile): Promise<Table> {
    const { name } = log;
    if (isGzipped(name))
      throw new UnreadableFile(`${name}: unpack it first, since Parquet is read from its end`);
    const file = await log.slices();
    try {
      return new Table(name, file, await parquetMetadataAsync(file, { parsers: PARSERS }));
    } catch (error) {
      throw new UnreadableFile(
        `${name} is cut off or damaged. A Parquet file's index is at its end, so none of it can be read (${messageOf(error)})`,
      );
    }
  }

  rowsIn(group: number): number {
    return Number(this.metadata.row_groups[group].num_rows);
  }

  /** How many rows have a value, as far as the file's statistics say. */
  valuesIn([column]: Path): number {
    const countIn = (group: number): number => {
      const blanks = this.chunksOf(group, [column]).at(0)?.statistics?.null_count ?? 0;
      return this.rowsIn(group) - Number(blanks);
    };
    return this.groups.reduce((sum, group) => sum + countIn(group), 0);
  }

  /** For each path, the values of the column that it starts from. */
  async read(group: number, paths: readonly Path[]): Promise<DecodedArray[]> {
    const { name, file, metadata } = this;
    const starts = paths.map(([column]) => column as string);
    this.requireSmall(this.chunksOf(group, starts));
    try {
      // Given one row group, the library holds no other.
      const { num_rows } = metadata.row_groups[group];
      const own = { ...metadata, num_rows, row_groups: [metadata.row_groups[group]] };
      const scan = await parquetScan({
        file,
        metadata: own,
        parsers: PARSERS,
        compressors: this.unpackers(),
      });
      const columns: DecodedArray[] = [];
      for (const column of starts) {
        columns.push(await scan.readColumn({ column, rowStart: 0, rowEnd: Number(num_rows) }));
      }
      if (columns.some(({ length }) => length !== Number(num_rows)))
        throw new Error("a column is short");
      return columns;
    } catch (error) {
      if (error instanceof UnreadableFile) throw error;
      throw new UnreadableFile(`${name}: cannot read row group ${group + 1} (${messageOf(error)})`);
    }
  }

  private chunksOf(group: number, columns: Path): ColumnMetaData[] {
    return this.metadata.row_groups[group].columns
      .flatMap(({ meta_data }) => meta_data ?? [])
      .filter(({ path_in_schema }) => columns.includes(path_in_schema[0]));
  }

  private requireSmall(chunks: ColumnMetaData[]): void {
    const sum = (size: "total_uncompressed_size" | "num_values"): number =>
      chunks.reduce((total, chunk) => total + Number(chunk[size]), 0);
    requireSmallChunk(this.name, "a row group", sum("total_uncompressed_size"));
    if (sum("num_values") <= MAX_GROUP_VALUES) return;
    throw new UnreadableFile(
      `${this.name}: a row group has over ${MAX_GROUP_VALUES / 1e6} million values; write the file again with smaller ones`,
    );
  }

  /** The index may understate a row group, so its pages are held to the limit as they come. */
  private unpackers(): Compressors {
    let unpackedBytes = 0;
    const all: Compressors = {
      ...compressors,
      ZSTD: (packed, bytes) => decompressZstd(packed, new Uint8Array(bytes)),
    };
    const entries = Object.entries(all).map(([codec, unpack]): [string, typeof unpack] => [
      codec,
      (packed, bytes) => {
        requireSmallChunk(this.name, "a row group", (unpackedBytes += bytes));
        return unpack(packed, bytes);
      },
    ]);
    return Object.fromEntries(entries);
  }
}

/** A list is stored as a group, a repeated group and an element, and is read as one array. */
function pathsIn({ element, children }: SchemaTree, above: Path, name = element.name): Path[] {
  const path: Path = name === "" ? above : [...above, name];
  const listed = element.converted_type === "LIST" && children[0]?.children[0];
  if (listed) return pathsIn(listed, [...path, EACH], "");
  const own: Path = element.repetition_type === "REPEATED" ? [...path, EACH] : path;
  const isLeaf = children.length === 0 || element.converted_type !== undefined;
  return isLeaf ? [own] : children.flatMap((child) => pathsIn(child, own));
}
