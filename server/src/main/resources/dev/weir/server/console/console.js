// Keys, the theme, and the parts of a page that refresh themselves.
"use strict";

const isTyping = (element) => element.matches("input, textarea, select");

function switchTheme() {
  const root = document.documentElement;
  const isDark =
    root.dataset.theme === "system"
      ? matchMedia("(prefers-color-scheme: dark)").matches
      : root.dataset.theme === "dark";
  root.dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("weir-theme", root.dataset.theme);
  document.dispatchEvent(new Event("weir:theme"));
}

const commands = {
  theme: switchTheme,
  keys: () => document.getElementById("keys").showModal(),
};

document.addEventListener("click", (event) => {
  commands[event.target.closest("[data-command]")?.dataset.command]?.();
});

let previousKey = "";

document.addEventListener("keydown", (event) => {
  const follows = previousKey;
  previousKey = "";
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("textarea")) {
    event.target.form.requestSubmit();
  } else if (event.key === "Enter" && event.target.matches("[data-deliberate] input")) {
    // Enter in the reason would otherwise press the first button, which approves.
    event.preventDefault();
  } else if (isTyping(event.target) || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  } else if (follows === "g") {
    document.querySelector(`.rail [data-key="${CSS.escape(event.key)}"]`)?.click();
  } else if (event.key === "/") {
    event.preventDefault();
    const field = document.querySelector("input[type=search], textarea");
    field ? field.focus() : (location.href = document.querySelector('[data-key="c"]').href + "#search");
  } else if (event.key === "?") {
    commands.keys();
  } else {
    previousKey = event.key;
  }
});

// A second click must not start a second run.
document.addEventListener("submit", (event) => {
  if (event.target.matches("[data-once][aria-busy]")) {
    event.preventDefault();
  }
  event.target.matches("[data-once]") && event.target.setAttribute("aria-busy", "true");
});
addEventListener("pageshow", () => {
  document.querySelectorAll("[data-once]").forEach((form) => form.removeAttribute("aria-busy"));
});

// Pages that open from disk have no server to search, so they hide rows instead.
document.addEventListener("input", (event) => {
  if (event.target.matches("[data-filter]")) {
    const words = event.target.value.toLowerCase().split(/\s+/);
    const rows = [...document.querySelectorAll("[data-text]")];
    rows.forEach((row) => (row.hidden = !words.every((word) => row.dataset.text.includes(word))));
    document.getElementById("no-match").hidden = rows.some((row) => !row.hidden);
  }
});

let lastAnswer = "";
let restore = () => {};

/** Notes the focus, the folds and the scrolling of a region, and returns what brings them back. */
function remember(region) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const place = [...region.querySelectorAll("a, button, summary, [tabindex]")].indexOf(focused);
  const kept = [...region.querySelectorAll("details[id], .code[id], .scroll[id]")].map((old) => {
    const isAtEnd = old.scrollTop + old.clientHeight >= old.scrollHeight - 4;
    const top = isAtEnd && old.matches(".code") ? 1e9 : old.scrollTop;
    return { id: old.id, open: old.open, left: old.scrollLeft, top };
  });
  return () => {
    for (const { id, open, left, top } of kept) {
      const element = document.getElementById(id);
      element?.toggleAttribute("open", Boolean(open));
      element?.scrollTo(left, top);
    }
    // A button that has taken a link's place must not inherit its focus.
    const heir = document.querySelectorAll("#live :is(a, button, summary, [tabindex])")[place];
    if (heir?.tagName === focused?.tagName && (heir?.href ?? heir?.textContent) === (focused?.href ?? focused?.textContent)) {
      heir?.focus({ preventScroll: true });
    }
  };
}

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "live" && document.hidden) {
    event.preventDefault();
  }
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const region = event.detail.target;
  if (region.id !== "live") {
    // An error page says why a part could not be loaded.
    event.detail.shouldSwap = true;
    return;
  }
  const isInUse =
    !getSelection().isCollapsed ||
    (region.contains(document.activeElement) && isTyping(document.activeElement));
  if (isInUse || event.detail.serverResponse === lastAnswer) {
    event.detail.shouldSwap = false;
  } else if (event.detail.shouldSwap) {
    lastAnswer = event.detail.serverResponse;
    restore = remember(region);
  }
});

document.addEventListener("htmx:afterSwap", () => {
  document.dispatchEvent(new Event("weir:content"));
  restore();
  restore = () => {};
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.requestConfig.elt.id === "live") {
    document.getElementById("offline").hidden = event.detail.xhr.status === 200;
  }
});

document.addEventListener("DOMContentLoaded", () => document.dispatchEvent(new Event("weir:content")));
