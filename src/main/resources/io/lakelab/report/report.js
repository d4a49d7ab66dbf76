"use strict";

document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
});

const words = document.getElementById("filter");
if (words) {
  const outcome = document.getElementById("status");
  const checks = [...document.querySelectorAll(".check")];

  const applyFilter = () => {
    const wanted = words.value.toLowerCase().split(/\s+/);
    for (const check of checks) {
      const text = (check.parentElement.firstElementChild.textContent + check.textContent).toLowerCase();
      const hasOutcome = !outcome.value || check.classList.contains(outcome.value);
      check.hidden = !hasOutcome || !wanted.every((word) => text.includes(word));
    }
    for (const group of document.querySelectorAll(".group")) {
      group.hidden = !group.querySelector(".check:not([hidden])");
    }
    const shown = checks.filter((check) => !check.hidden).length;
    document.getElementById("shown").textContent = `${shown} of ${checks.length}`;
  };

  // A link to a check must reach it even if it is folded or filtered out.
  const reveal = (hash) => {
    const check = document.getElementById(hash.slice(1));
    if (check?.matches(".check")) {
      words.value = outcome.value = "";
      applyFilter();
      check.open = true;
    }
  };

  words.addEventListener("input", applyFilter);
  outcome.addEventListener("change", applyFilter);
  document.addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== words) {
      event.preventDefault();
      words.focus();
    }
  });
  applyFilter();
  reveal(location.hash);
}
