"use strict";

const byId = (id) => document.getElementById(id);
const content = JSON.parse(byId("content").textContent);
const percent = (share) => (100 * share).toFixed(1);
const thousands = (count) => count.toLocaleString("en");
const counted = (count, one, many = `${one}s`) => `${thousands(count)} ${count === 1 ? one : many}`;

// Strings among the children become text nodes, so nothing from a user's file is ever parsed as markup.
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") element.onclick = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat());
  return element;
}

const quiet = (text, tag = "span") => make(tag, { class: "quiet" }, text);
