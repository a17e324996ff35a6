import { bindOptionControls } from "./options.js";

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

// On a phone a row of links scrolls sideways, so bring the current one into view.
for (const link of document.querySelectorAll(":is(nav, .tabs) [aria-current]")) {
  const row = link.parentElement;
  row.scrollLeft = link.offsetLeft - row.offsetLeft - (row.clientWidth - link.clientWidth) / 2;
}

for (const button of document.querySelectorAll("[data-shows]")) {
  const password = document.getElementById(button.dataset.shows);
  const show = (isShown) => {
    password.type = isShown ? "text" : "password";
    button.setAttribute("aria-pressed", isShown);
  };
  button.hidden = false;
  button.addEventListener("click", () => show(password.type === "password"));
  // Hide it again as it is sent, or the browser might remember it as ordinary text.
  password.form.addEventListener("submit", () => show(false));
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

// A file far over the limit would be refused with the whole form, and lose what was typed.
for (const input of document.querySelectorAll("[data-most-bytes]")) {
  input.addEventListener("change", () => {
    const most = Number(input.dataset.mostBytes);
    const isTooLarge = input.files[0]?.size > most;
    input.setCustomValidity(isTooLarge ? `Choose a file of ${most / 1000} kB at most.` : "");
    input.reportValidity();
  });
}

for (const button of document.querySelectorAll("[data-prints]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}
