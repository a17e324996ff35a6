/**
 * Hands every text that a page ever holds to `noteTexts`: shown or hidden, and however briefly.
 * The browser runs this before each page. `readThePage` also reads what style sheets add.
 */
() => {
  const ATTRIBUTES = ["alt", "title", "placeholder", "label"].concat(
    ["label", "description", "roledescription", "valuetext"].map((name) => `aria-${name}`),
  );
  const DESCRIPTIONS = "meta[name=description], meta[property='og:title']";
  const NOT_PROSE = "script, style, code, [translate=no], body [lang]";
  const noted = new Set();

  function* textsIn(node) {
    const part = node instanceof Element ? node : node.parentElement;
    if (part?.closest(NOT_PROSE)) return;
    if (node instanceof Text) yield node.data;
    if (node instanceof Element) {
      yield* ATTRIBUTES.map((name) => node.getAttribute(name));
      if (node.matches(DESCRIPTIONS)) yield node.content;
      if (node.matches("[type=submit], textarea[readonly]")) yield node.value;
      if (node.matches("template")) yield* textsIn(node.content);
      // What a text area holds is its user's, and what `noscript` holds is still unparsed.
      if (node.matches("textarea")) return;
      if (node.matches("noscript"))
        return yield* textsIn(new DOMParser().parseFromString(node.textContent, "text/html"));
    }
    for (const child of node.childNodes) yield* textsIn(child);
  }

  function* textsOfStyles() {
    for (const part of document.body.querySelectorAll(":not(svg *, option)")) {
      for (const side of ["::before", "::after"]) {
        const { content } = getComputedStyle(part, side);
        if (!content.startsWith("url(")) yield* content.match(/(?<=")[^"]+(?=")/g) ?? [];
      }
    }
  }

  function note(texts) {
    const fresh = [...new Set(texts)].filter((text) => text?.trim() && !noted.has(text));
    for (const text of fresh) noted.add(text);
    return fresh.length && noteTexts(location.pathname, fresh);
  }

  const changed = ({ type, target, addedNodes }) =>
    type === "childList" ? [...addedNodes] : target;
  const observer = new MutationObserver((changes) =>
    note(changes.flatMap(changed).flatMap((node) => [...textsIn(node)])),
  );
  // The page is whole by then, and none of its modules has run.
  const begin = () => {
    note(textsIn(document));
    const watched = { childList: true, characterData: true, attributeFilter: ATTRIBUTES };
    observer.observe(document, { subtree: true, ...watched });
  };
  document.addEventListener("readystatechange", begin, { once: true });
  window.readThePage = () => note([...textsIn(document), ...textsOfStyles()]);
};
