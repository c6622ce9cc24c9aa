import { element } from "./dom.js";
import { showMatches, showNames } from "./results.js";
import { showSpellings } from "./review.js";
import { download, encode, messages } from "./server.js";

const SHOW = { find: showNames, romanize: showSpellings, match: showMatches };

// A box to paste into or drop files on. Returns a function that reads it.
function setUpSource(place) {
  place.append(document.querySelector("#source").content.cloneNode(true));
  const [box, text, picker, column, sheet] = [".source", "textarea", "[type=file]", ".column", ".sheet"].map((query) => place.querySelector(query));
  place.querySelector("legend").textContent = text.ariaLabel = place.dataset.source;
  picker.multiple = "multiple" in place.dataset;
  text.oninput = () => (picker.value = "");
  picker.onchange = () => (text.value = "");
  box.ondragover = (event) => (event.preventDefault(), box.classList.add("over"));
  box.ondragleave = () => box.classList.remove("over");
  box.ondrop = (event) => {
    box.classList.remove("over");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    picker.files = event.dataTransfer.files;
    text.value = "";
  };
  return async () => {
    if (!picker.files.length && !text.value.trim()) throw new Error(`Nothing to work on. ${place.dataset.source}.`);
    if (picker.files.length > 1 && !picker.multiple) throw new Error("Give one file here.");
    // Cells copied from a spreadsheet come with tabs between them.
    const isTable = !picker.multiple && text.value.includes("\t");
    const files = picker.files.length ? [...picker.files] : [new File(["\ufeff" + text.value], isTable ? "pasted.tsv" : "pasted text")];
    return Promise.all(files.map(async (file) => ({ name: file.name, content: await encode(file), column: column.value, sheet: sheet.value })));
  };
}

function setUpJob(section) {
  const form = section.querySelector("form");
  const sources = [...section.querySelectorAll("[data-source]")].map(setUpSource);
  const save = element("button", { type: "button", hidden: true }, "Download workbook");
  const progress = element("progress", { hidden: true });
  const [problems, notes] = [element("p", { className: "problems", role: "alert" }), element("p", { className: "notes" })];
  const results = element("div", { className: "results" });
  form.querySelector(".actions").append(save, progress);
  section.append(problems, notes, results);

  async function attempt(work) {
    const buttons = [...form.querySelectorAll("button")];
    problems.textContent = "";
    progress.removeAttribute("value");
    progress.hidden = false;
    buttons.forEach((button) => (button.disabled = true));
    await work().catch((error) => problems.append(error.message));
    buttons.forEach((button) => (button.disabled = false));
    progress.hidden = true;
  }

  async function run(job) {
    const rows = [];
    let isWhole = false;
    notes.textContent = "";
    for await (const message of messages(`page/${section.id}`, job)) {
      if (message.error) problems.append(`${message.error}\n`);
      if (message.notes?.length) notes.append(`${message.notes.join("\n")}\n`);
      if (message.workbook) download(`onoma-${section.id}.xlsx`, message.workbook);
      if (message.rows) {
        rows.push(...message.rows);
        progress.value = message.done / message.total;
        isWhole = message.done === message.total;
      }
    }
    return isWhole ? rows : null;
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      results.replaceChildren();
      save.hidden = true;
      const [files, listed] = await Promise.all(sources.map((read) => read()));
      const job = { ...Object.fromEntries(new FormData(form)), files, listed: listed?.[0], chosen: {} };
      const rows = await run(job);
      if (!rows) return;
      results.append(...SHOW[section.id](rows, job, attempt));
      save.onclick = () => attempt(() => run({ ...job, workbook: true }));
      save.hidden = false;
    });
  };
}

function open(job) {
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== job;
  for (const tab of document.querySelectorAll("nav button")) tab.ariaCurrent = String(tab.dataset.job === job);
}

document.querySelectorAll("section").forEach(setUpJob);
for (const tab of document.querySelectorAll("nav button")) tab.onclick = () => open(tab.dataset.job);
open("find");
