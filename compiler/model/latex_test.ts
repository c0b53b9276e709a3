import assert from "node:assert/strict";
import { decodeField, latexToPlainText } from "./latex.ts";

Deno.test("latexToPlainText() removes braces and decodes accents and escapes", () => {
  const cases = [
    ["{{The {UK}\nplots}}", "The UK plots"],
    [String.raw`M{\"u}ller M\"{u}ller M\"uller`, "Müller Müller Müller"],
    [
      String.raw`Concei{\c{c}}{\~a}o Gon\c calves Garc{\'\i}a Mart\'{\i}n`,
      "Conceição Gonçalves García Martín",
    ],
    [String.raw`Stra{\ss}e {\O}st Dvo\v{r}\'ak`, "Straße Øst Dvořák"],
    [String.raw`R\&D, 5\% of \$3 \{a\_b\}`, "R&D, 5% of $3 {a_b}"],
    [String.raw`\emph{Zea} {\it mays} in \LaTeX`, String.raw`Zea mays in \LaTeX`],
    [String.raw`CO$_2$ and $\alpha$ at $5 or $6`, "CO₂ and α at $5 or $6"],
    ["``A''~b 1--2", "“A” b 1–2"],
    [String.raw`\constructor{x}`, "x"],
  ];
  for (const [latex, text] of cases) assert.equal(latexToPlainText(latex), text);
});

Deno.test("latexToPlainText() decodes the escapes of reference managers and databases", () => {
  const cases = [
    [String.raw`p {\textless} 0.05, {\textasciitilde}5, \~{}6, a{\_}b, {\$}3`, "p < 0.05, ~5, ~6, a_b, $3"],
    ["``Green{''} {[}1] ``blue''", "“Green” [1] “blue”"],
    [String.raw`Nguy{\~{\^e}}n, \v Simon, don\'t`, "Nguyễn, Šimon, don't"],
    [
      String.raw`$^{13}$C, $5\times10^{-3}$, 20$^\circ$C, $p<0.05$, $x_{Q}$`,
      "¹³C, 5×10⁻³, 20°C, p<0.05, x_Q",
    ],
    [String.raw`CO\textsubscript{2} for $5 and $\beta$`, "CO₂ for $5 and β"],
    [String.raw`$\frac{1}{2}$ \emph{a}{B}`, String.raw`\frac{1}{2} aB`],
    [String.raw`\textquestiondownPor qu\'e? a\textendashb`, "¿Por qué? a–b"],
    [String.raw`A.~Lima, Fig.~2, 10~kg`, "A. Lima, Fig. 2, 10 kg"],
    [
      String.raw`{See \url{http://x.org/~a--b}} or https://x.org/a\_b--c`,
      "See http://x.org/~a--b or https://x.org/a_b--c",
    ],
  ];
  for (const [latex, expected] of cases) assert.equal(latexToPlainText(latex), expected);
});

Deno.test("latexToPlainText() returns unescaped plain text unchanged", () => {
  const cases = [
    "50% of R&D, #1, a_b and x^2",
    "$5 and $10, $5-$10, 5$-10$, US$/AU$",
    "$/kWh for plant_a (US$), from $5 for a_b to 10$",
    "~5, (~5%), 5~10, pH~7, 20°C~30°C, 一~三, ~/notes",
    "a 5'' disk, A --> B, the --force option",
    "https://x.org/a~b--c?d=$e_f$ and 10.1000/a--b~c",
    String.raw`C:\users\o\b and either\or, 1\2`,
    "10\u00a0kg",
  ];
  for (const text of cases) assert.equal(latexToPlainText(text), text);
});

Deno.test("decodeField() keeps links, paths and the line breaks of an abstract", () => {
  const cases = [
    ["url", "x.org/a~b--c%20d", "x.org/a~b--c%20d"],
    ["doi", String.raw`{10.1000/a\_b--c}`, "10.1000/a_b--c"],
    ["file", String.raw`scans\_new\o--{1}.pdf`, String.raw`scans\_new\o--{1}.pdf`],
    ["abstract", "Aim\nR\\&D", "Aim\nR&D"],
    ["title", "Aim\nR\\&D", "Aim R&D"],
  ];
  for (const [name, rawValue, expected] of cases) assert.equal(decodeField(name, rawValue), expected);
});
