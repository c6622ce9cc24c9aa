import { element, paged, table } from "./dom.js";
import { post } from "./server.js";

const KEYS = "↓ ↑ go through the doubtful rows · 1 to 5 pick a spelling, or type one · Enter confirms and goes on";

// `job.chosen` gathers the confirmed spellings by row number, for the workbook and the glossary.
export function showSpellings(rows, job, attempt) {
  const entries = rows.filter(([[, , name]]) => name.trim()).map(([[, record, name], result]) => ({ record, name, result }));
  const isOpen = ({ record, result }) => result.needs_review && !(record in job.chosen);
  const status = element("span", { role: "status" });
  const save = element("button", { type: "button", onclick: () => attempt(saveAll) }, "Save to glossary");

  function count() {
    const confirmed = Object.keys(job.chosen).length;
    status.textContent = `${entries.length} names, ${entries.filter(isOpen).length} to review, ${confirmed} confirmed`;
    save.disabled = !confirmed;
  }

  async function saveAll() {
    const confirmed = entries.filter(({ record, name }) => record in job.chosen && /[\p{sc=Khmer}\p{sc=Han}]/u.test(name));
    const body = confirmed.map(({ record, name }) => ({ name, spelling: job.chosen[record], kind: job.kind }));
    const saved = await (await post("glossary", body)).json();
    status.textContent = `Glossary: ${saved.added} added, ${saved.replaced} changed`;
    if (saved.conflicts.length) throw new Error(saved.conflicts.join("\n"));
  }

  function go(from, step) {
    const wanted = (entry) => (step > 0 ? isOpen(entry) : entry.result.needs_review);
    let index = from + step;
    while (index in entries && !wanted(entries[index])) index += step;
    if (index in entries) {
      const input = reach(index).querySelector("input");
      input.focus();
      input.select();
    } else if (step > 0 && from >= 0) save.focus();
  }

  function draw(entry, index) {
    const { record, name, result } = entry;
    const input = element("input", { value: result.latin, ariaLabel: `Spelling of ${name}`, spellcheck: false });
    const state = element("td", {}, result.needs_review ? "review" : result.origin === "glossary" ? "glossary" : "");
    const buttons = result.alternatives.map(({ latin }, rank) =>
      element("button", { type: "button", tabIndex: -1, onclick: () => (confirm(latin), go(index, 1)) }, element("kbd", {}, String(rank + 1)), latin),
    );
    const cells = [[String(record)], [name], [input], buttons].map((cell) => element("td", {}, ...cell));
    const row = element("tr", { className: result.needs_review ? "doubtful" : "" }, ...cells, state);

    function confirm(latin) {
      if (!latin.trim()) return;
      input.value = job.chosen[record] = latin.trim();
      row.className = state.textContent = "confirmed";
      count();
    }
    input.onchange = () => confirm(input.value);
    input.onkeydown = (event) => {
      // A digit picks a spelling only before any typing, so that a name may still hold one.
      const isUntouched = input.selectionStart === 0 && input.selectionEnd === input.value.length;
      if (event.key === "Enter") confirm(input.value), go(index, 1);
      else if (event.key === "ArrowDown" || event.key === "ArrowUp") go(index, event.key === "ArrowDown" ? 1 : -1);
      else if (isUntouched && buttons[event.key - 1]) buttons[event.key - 1].click();
      else return;
      event.preventDefault();
    };
    return row;
  }

  const [grid, body] = table(["Row", "Name", "Spelling", "Alternatives", ""]);
  const [more, reach] = paged(body, entries, draw);
  count();
  requestAnimationFrame(() => go(-1, 1));
  return [element("div", { className: "row tools" }, save, status), element("p", { className: "keys" }, KEYS), grid, more];
}
