/** A seeded generator of choices and filler text, so that generated projects are reproducible. */
export class Random {
  #state: number;
  readonly #sentences: string[];

  constructor(seed: number) {
    this.#state = seed;
    this.#sentences = createArray(2000, () => {
      const sentence = createArray(this.nextInteger(6, 14), () => this.pick(WORDS)).join(" ");
      return this.nextInteger(1, 10) === 1 ? `Disse: “${sentence}”.` : `E ${sentence}.`;
    });
  }

  /** Returns an integer from `low` to `high`, inclusive. */
  nextInteger(low: number, high: number): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return low + Math.floor(this.#state / 2 ** 32 * (high - low + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.nextInteger(0, choices.length - 1)];
  }

  /** Returns `count` distinct `choices`, biased toward low indexes to model a study's frequent codes. */
  pickSkewed<T>(count: number, choices: readonly T[]): T[] {
    const chosen = new Set<T>();
    while (chosen.size < count) {
      chosen.add(choices[this.nextInteger(0, this.nextInteger(0, choices.length - 1))]);
    }
    return [...chosen];
  }

  generateText(sentenceCount: number): string {
    return createArray(sentenceCount, () => this.pick(this.#sentences)).join(" ");
  }

  /** Returns `count` distinct names such as `Horta_confiança`. */
  generateNames(count: number): string[] {
    const names = new Set<string>();
    while (names.size < count) {
      const name = createArray(this.nextInteger(2, 3), () => this.pick(NOUNS)).join("_");
      names.add(name[0].toUpperCase() + name.slice(1));
    }
    return [...names];
  }
}

export function createArray<T>(count: number, createElement: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => createElement(index));
}

const NOUNS = (
  "horta confiança vizinho água trabalho família escola saúde renda terra semente colheita mutirão bairro " +
  "cuidado memória cozinha feira chuva seca partilha conflito decisão reunião ajuda tempo custo ensino " +
  "juventude tradição futuro medo orgulho ferramenta quintal sombra adubo praga cerca estrada mercado " +
  "prefeitura associação liderança regra amizade cansaço esperança mudança segurança"
).split(" ");

const WORDS = [
  ...NOUNS,
  ...("a o de que não para com uma muito quando porque também já depois sempre aqui nós eles era tinha " +
    "faz começou aprendeu precisa falta mudou ficou difícil melhor pouco então, assim,").split(" "),
];
