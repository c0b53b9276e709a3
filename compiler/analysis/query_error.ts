import { SynesisError } from "../base/errors.ts";
import type { LocalizedText } from "../base/i18n.ts";
import type { QueryParseError } from "../syntax/query.ts";
import type { Span } from "../text/span.ts";

/** An error in a query expression, with its span in the expression. */
export class QueryError extends SynesisError {
  /** The text that `span` refers to. */
  expression = "";

  constructor(readonly span: Span, message: LocalizedText, readonly hint?: LocalizedText) {
    super("invalid-query", message);
  }
}

/** Calls `compile` with `expression`, and records it in any `QueryError`. */
export function withExpression<Result>(expression: string, compile: (expression: string) => Result): Result {
  try {
    return compile(expression);
  } catch (error) {
    if (error instanceof QueryError) error.expression = expression;
    throw error;
  }
}

export function createQuerySyntaxError(parseError: QueryParseError): QueryError {
  const { en, pt } = PARSE_ERROR_MESSAGES[parseError.kind];
  return new QueryError(parseError, { en: en[0], pt: pt[0] }, { en: en[1], pt: pt[1] });
}

const PARSE_ERROR_MESSAGES: Record<
  QueryParseError["kind"],
  LocalizedText<readonly [message: string, hint: string]>
> = {
  "missing term": {
    en: ["Something to look for is missing", 'write a code, `@source`, `field = value` or `"words"`'],
    pt: ["Falta dizer o que procurar", 'escreva um código, `@fonte`, `campo = valor` ou `"palavras"`'],
  },
  "missing connective": {
    en: [
      "Two conditions have nothing between them",
      "join them with `and` or `or`, or put a phrase in quotes",
    ],
    pt: ["Não há nada entre duas condições", "una-as com `and` ou `or`, ou ponha a frase entre aspas"],
  },
  "missing value": {
    en: ["The comparison has no value", "write one after this, in quotes if it has spaces"],
    pt: ["A comparação não tem valor", "escreva um em seguida, entre aspas se tiver espaços"],
  },
  "missing element": {
    en: ["The arrow leads nowhere", "write a code, a relation or `*` after it"],
    pt: ["A seta não leva a nada", "escreva depois dela um código, uma relação ou `*`"],
  },
  "missing field": {
    en: ["`has` takes the name of one field", "write it as in `has(memo)`"],
    pt: ["`has` recebe o nome de um campo", "escreva como em `has(memo)`"],
  },
  "unclosed quote": {
    en: ["A quotation mark is never closed", "add another after the last word"],
    pt: ["As aspas não foram fechadas", "feche-as depois da última palavra"],
  },
  "unclosed parenthesis": {
    en: ["A parenthesis is never closed", "add a `)`"],
    pt: ["Um parêntese não foi fechado", "acrescente um `)`"],
  },
  "unopened parenthesis": {
    en: ["A parenthesis closes nothing", "remove it, or add a `(`"],
    pt: ["Um parêntese não fecha nada", "remova-o, ou acrescente um `(`"],
  },
  "unexpected symbol": {
    en: ["This sign has no meaning here", "conditions are combined with `and`, `or` and `not`"],
    pt: ["Este sinal não tem sentido aqui", "as condições se combinam com `and`, `or` e `not`"],
  },
};
