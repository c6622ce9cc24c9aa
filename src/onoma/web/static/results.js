import { element, paged, table } from "./dom.js";

function highlight(text, label, latin, doubtful) {
  const className = `${label} ${doubtful ? "doubtful" : ""}`;
  const parts = [element("span", {}, text), element("rt", {}, latin)];
  return element("ruby", { className, title: label }, ...parts);
}

export function showNames(rows) {
  const records = rows.filter(([[, , text]]) => text.trim());
  const texts = element("div");
  const [more] = paged(texts, records, ([[source, , text], names], index) => {
    const characters = [...text]; // offsets count code points
    const line = element("p", { className: "text" });
    let done = 0;
    for (const name of names) {
      line.append(characters.slice(done, name.start).join(""), highlight(name.text, name.label, name.latin, name.needs_review));
      done = name.end;
    }
    line.append(characters.slice(done).join(""));
    const isNew = source !== records[index - 1]?.[0][0];
    return element("div", {}, ...(isNew ? [element("h2", {}, source)] : []), line);
  });
  const count = rows.reduce((sum, [, names]) => sum + names.length, 0);
  const key = Object.entries({ PER: "person", LOC: "place", ORG: "organisation" }).flatMap(([label, word]) => [highlight(word, label, ""), " "]);
  return [element("p", { className: "keys" }, `${count} names. `, ...key, "A question mark is a doubtful spelling."), texts, more];
}

export function showMatches(rows) {
  const [grid, body] = table(["Row", "Name", "Verdict", "Candidates"]);
  const [more] = paged(body, rows, ([[, record, name], verdict, reason, matches]) => {
    const found = matches.map((match) => element("div", {}, `${match.candidate} (${match.verdict}, ${match.score.toFixed(2)})`));
    const cells = [[String(record)], [name], [verdict], [...found, reason]].map((cell) => element("td", {}, ...cell));
    return element("tr", { className: { match: "match", none: "" }[verdict] ?? "doubtful" }, ...cells);
  });
  const counts = ["match", "possible", "none", "not checked"].map((verdict) => `${rows.filter((row) => row[1] === verdict).length} ${verdict}`);
  return [element("p", { className: "keys" }, counts.join(", ")), grid, more];
}
