import type { CoverageData, UncodedData } from "./coverage.ts";
import type { MatrixData } from "./matrix.ts";
import type { SaturationData } from "./saturation.ts";
import type { SourceTableData } from "./source_table.ts";
import type { FrequencyTable } from "./table.ts";

/** The result of any table, tagged by its shape. */
export type ComputedTable =
  | { readonly kind: "frequencies"; readonly data: FrequencyTable }
  | { readonly kind: "sources"; readonly data: SourceTableData }
  | { readonly kind: "matrix"; readonly data: MatrixData }
  | { readonly kind: "saturation"; readonly data: SaturationData }
  | { readonly kind: "coverage"; readonly data: CoverageData }
  | { readonly kind: "uncoded"; readonly data: UncodedData };
