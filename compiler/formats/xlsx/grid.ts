/**
 * The cells of one worksheet. Column widths precede the rows in a worksheet, so all rows are read before the first is
 * written. Each distinct value is stored once, and a cell takes four bytes.
 *
 * @module
 */

import type { Cell } from "../tables/table.ts";

const MAX_CELL_LENGTH = 32_767;
const PAGE_ROW_COUNT = 256;

export class Grid {
  /** The distinct values, by id. Id 0 is the empty cell. */
  readonly values: Cell[] = [""];
  readonly #ids = new Map<Cell, number>([["", 0]]);
  readonly #columns: GridColumn[];
  rowCount = 0;

  constructor(private readonly headers: readonly string[]) {
    this.#columns = headers.map(() => new GridColumn());
  }

  appendRow(row: readonly Cell[]): void {
    for (let index = 0; index < this.#columns.length; index++) {
      this.#setCell(this.#columns[index], this.rowCount + 1, row[index]);
    }
    this.rowCount++;
  }

  /**
   * Returns the columns, with the header as row 0. Text above `MAX_CELL_LENGTH` continues in extra columns: `note_2`,
   * `note_3`.
   */
  buildColumns(): GridColumn[] {
    const usedHeaders = new Set(this.headers);
    const allocateHeader = (header: string) => {
      let number = 2;
      while (usedHeaders.has(`${header}_${number}`)) number++;
      usedHeaders.add(`${header}_${number}`);
      return `${header}_${number}`;
    };
    return this.headers.flatMap((header, index) => {
      const columns: GridColumn[] = [];
      for (let column: GridColumn | undefined = this.#columns[index]; column; column = column.overflow) {
        this.#storeValue(column, 0, columns.length === 0 ? header : allocateHeader(header));
        columns.push(column);
      }
      return columns;
    });
  }

  #setCell(column: GridColumn, rowIndex: number, cell: Cell): void {
    while (typeof cell === "string" && cell.length > MAX_CELL_LENGTH) {
      const splitsPair = /[\ud800-\udbff]/.test(cell[MAX_CELL_LENGTH - 1]);
      const length = splitsPair ? MAX_CELL_LENGTH - 1 : MAX_CELL_LENGTH;
      this.#storeValue(column, rowIndex, cell.slice(0, length));
      [column, cell] = [column.overflow ??= new GridColumn(), cell.slice(length)];
    }
    this.#storeValue(column, rowIndex, cell);
  }

  #storeValue(column: GridColumn, rowIndex: number, value: Cell): void {
    // Consecutive rows often repeat a value, and a comparison is faster than a lookup.
    if (value !== this.values[column.lastId]) {
      let id = this.#ids.get(value);
      if (id === undefined) this.#ids.set(value, id = this.values.push(value) - 1);
      column.lastId = id;
      column.maxLength = Math.max(column.maxLength, `${value}`.length);
    }
    column.setId(rowIndex, column.lastId);
  }
}

export class GridColumn {
  readonly #pages: Uint32Array[] = [];
  lastId = 0;
  maxLength = 0;
  /** The column in which overlong text continues. */
  overflow?: GridColumn;

  getId(rowIndex: number): number {
    return this.#pages[Math.floor(rowIndex / PAGE_ROW_COUNT)]?.[rowIndex % PAGE_ROW_COUNT] ?? 0;
  }

  setId(rowIndex: number, id: number): void {
    const page = this.#pages[Math.floor(rowIndex / PAGE_ROW_COUNT)] ??= new Uint32Array(PAGE_ROW_COUNT);
    page[rowIndex % PAGE_ROW_COUNT] = id;
  }
}
