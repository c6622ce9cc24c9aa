const PAGE = 300; // rows drawn at a time

// Children that are strings become text, never markup.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function table(headings) {
  const body = element("tbody");
  const head = element("thead", {}, element("tr", {}, ...headings.map((text) => element("th", {}, text))));
  return [element("table", {}, head, body), body];
}

// Draws a long list a part at a time. Returns the button that draws more, and a way to reach an item.
export function paged(parent, items, draw) {
  let drawn = 0;
  const more = element("button", { type: "button", onclick: () => reach(drawn) });
  function reach(index) {
    while (drawn <= index && drawn < items.length) {
      parent.append(...items.slice(drawn, drawn + PAGE).map((item, at) => draw(item, drawn + at)));
      drawn += PAGE;
    }
    more.hidden = drawn >= items.length;
    more.textContent = `Show more (${items.length - drawn} left)`;
    return parent.children[index];
  }
  reach(0);
  return [more, reach];
}
