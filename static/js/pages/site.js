import { bindOptionControls } from "../options.js";

bindOptionControls();

// A double click must not send a form twice.
for (const form of document.querySelectorAll("form[method=post]")) {
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < 3000) event.preventDefault();
    else sentAt = event.timeStamp;
  });
}

for (const link of document.querySelectorAll("nav a")) {
  if (link.pathname === location.pathname) link.setAttribute("aria-current", "page");
}

for (const button of document.querySelectorAll("[data-ticks-all]")) {
  button.addEventListener("click", () => {
    for (const box of button.form.querySelectorAll("[type=checkbox]")) box.checked = true;
  });
}

// A download takes the filters as they are typed, even before they are applied.
for (const link of document.querySelectorAll("[data-filtered]")) {
  link.addEventListener("click", () => {
    link.search = new URLSearchParams(new FormData(document.querySelector(".filters")));
  });
}
