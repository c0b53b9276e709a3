import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { type GeneratedProjectName, generateProject } from "./generate/mod.ts";
import { type Benchmark, type BenchmarkResult, measureInterleaved, SampleSeries } from "./measurement.ts";
import { listFiles, type Project, scanProject } from "./project.ts";

/** The directory that contains a toolchain's `synesis` and `synesis-lsp`. */
export type Toolchain = string;

/** The context of every suite: the toolchains, the projects and the repeat limits. */
export class Bench {
  readonly toolchain: Toolchain;
  readonly #generatedProjects = new Map<GeneratedProjectName, Project>();

  constructor(
    readonly tempDirectory: string,
    readonly reference: Toolchain | undefined,
    /** An installation of an earlier commit. */
    readonly baseline: Toolchain | undefined,
    readonly corpusDirectories: string[],
    readonly quick: boolean,
  ) {
    this.toolchain = join(tempDirectory, "bin");
  }

  getGeneratedProject(name: GeneratedProjectName): Project {
    return this.#generatedProjects.getOrInsertComputed(
      name,
      () => scanProject(generateProject(name, this.tempDirectory), [name === "error-on-every-line" ? 1 : 0]),
    );
  }

  /** Returns new copies of the corpora, or of the interview study if `corpusDirectories` is empty. */
  copyCorpora(): Project[] {
    if (this.corpusDirectories.length === 0) {
      return [this.copyProject(this.getGeneratedProject("interviews"))];
    }
    return this.corpusDirectories.map((directory) =>
      this.copyProject({ directory, expectedExitCodes: [0, 1] })
    );
  }

  /** Returns the corpora and the generated interview study. */
  getCorpusSizedProjects(): Project[] {
    return [
      ...this.corpusDirectories.length > 0 ? this.copyCorpora() : [],
      this.getGeneratedProject("interviews"),
    ];
  }

  copyProject({ directory, expectedExitCodes }: Pick<Project, "directory" | "expectedExitCodes">): Project {
    const copyDirectory = join(Deno.makeTempDirSync({ dir: this.tempDirectory }), basename(directory));
    cpSync(directory, copyDirectory, { recursive: true, dereference: true });
    // The originals may be read-only.
    for (const { path } of listFiles(copyDirectory)) Deno.chmodSync(path, 0o644);
    return scanProject(copyDirectory, expectedExitCodes);
  }

  /** Repeats `benchmark` for 2 s, or for 0.7 s if `quick` is set. */
  async sampleBenchmark(benchmark: Benchmark): Promise<BenchmarkResult> {
    const limits = this.quick ? { minRuns: 1, maxRuns: 5, ms: 700 } : { minRuns: 1, maxRuns: 15, ms: 2000 };
    return (await new SampleSeries(benchmark).addSamples(limits)).result;
  }

  /** Interleaves the runs of `benchmarks`, whose results will be compared. */
  compareBenchmarks(...benchmarks: Benchmark[]): Promise<BenchmarkResult[]> {
    return measureInterleaved(
      this.quick ? { minRuns: 1, maxRuns: 1, ms: 0 } : { minRuns: 3, maxRuns: 7, ms: 20_000 },
      benchmarks,
    );
  }

  get toolchains(): Toolchain[] {
    return this.reference === undefined ? [this.toolchain] : [this.toolchain, this.reference];
  }

  /** Runs `benchmark` on `toolchain`, then on `reference`. */
  async measureToolchains<T>(benchmark: (toolchain: Toolchain) => Promise<T>): Promise<[T, T | undefined]> {
    return [
      await benchmark(this.toolchain),
      this.reference === undefined ? undefined : await benchmark(this.reference),
    ];
  }
}
