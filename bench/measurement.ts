/**
 * Benchmark results. A failed run throws, and its error message replaces the time.
 *
 * @module
 */

export interface Sample {
  ms: number;
  /** The size of the output or response. */
  bytes?: number;
  /** Peak resident memory, in bytes. */
  memory?: number;
  /** The exit status. */
  status?: number;
}

export interface Measurement extends Sample {
  runCount: number;
}

export interface Failure {
  errorMessage: string;
}

export type BenchmarkResult = Measurement | Failure;

export function isFailure(result: object): result is Failure {
  return "errorMessage" in result;
}

export function toFailure(error: unknown): Failure {
  return { errorMessage: error instanceof Error ? error.message : String(error) };
}

export function assertCondition(condition: unknown, errorMessage: string): asserts condition {
  if (!condition) throw new Error(errorMessage);
}

/** Performs one timed run. */
export type Benchmark = () => Promise<Sample>;

/** At least `minRuns` runs, and up to `maxRuns` until `ms` milliseconds have elapsed. */
export interface RepeatLimits {
  minRuns: number;
  maxRuns: number;
  ms: number;
}

async function repeatWithinLimits(
  { minRuns, maxRuns, ms }: RepeatLimits,
  action: () => Promise<unknown>,
): Promise<void> {
  const deadline = performance.now() + ms;
  for (let runCount = 0; runCount < (performance.now() < deadline ? maxRuns : minRuns); runCount++) {
    await action();
  }
}

/** The samples of one benchmark, up to its first failure. */
export class SampleSeries {
  readonly #samples: Sample[] = [];
  #failure?: Failure;

  constructor(private readonly benchmark: Benchmark) {}

  async addSamples(limits: RepeatLimits): Promise<this> {
    if (this.#failure) return this;
    try {
      await repeatWithinLimits(limits, async () => this.#samples.push(await this.benchmark()));
    } catch (error) {
      this.#failure = toFailure(error);
    }
    return this;
  }

  /** The median sample; for an even count, the faster of the middle two. */
  get result(): BenchmarkResult {
    const sorted = this.#samples.toSorted((a, b) => a.ms - b.ms);
    return this.#failure ?? { ...sorted[(sorted.length - 1) >> 1], runCount: sorted.length };
  }
}

const LIMITS_PER_ROUND: RepeatLimits = { minRuns: 1, maxRuns: 3, ms: 500 };

/** Interleaves `benchmarks`, because the speed of a shared machine drifts. */
export async function measureInterleaved(
  rounds: RepeatLimits,
  benchmarks: Benchmark[],
): Promise<BenchmarkResult[]> {
  const allSeries = benchmarks.map((benchmark) => new SampleSeries(benchmark));
  await repeatWithinLimits(rounds, async () => {
    for (const series of allSeries) await series.addSamples(LIMITS_PER_ROUND);
  });
  return allSeries.map(({ result }) => result);
}

export async function measureTime<T>(action: () => Promise<T>): Promise<{ ms: number; result: T }> {
  const start = performance.now();
  const result = await action();
  return { ms: performance.now() - start, result };
}
