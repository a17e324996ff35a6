/** List what scrolls sideways, and each text that runs out of its button or is cut off. */
async () => {
  const SLACK = 1;
  const found = [];
  await document.fonts.ready;
  for (const part of [document.documentElement, ...document.querySelectorAll("dialog[open]")])
    if (part.scrollWidth > part.clientWidth + SLACK) found.push(`${part.id || "the page"} scrolls`);

  /** Give each box that a text must stay inside. A row or a table that scrolls has no end. */
  function* frames(part) {
    for (let each = part; each; each = each.parentElement) {
      const { overflowX, textOverflow, display } = getComputedStyle(each);
      if (textOverflow === "ellipsis" || (overflowX === "auto" && !each.matches("dialog"))) return;
      const isFrame =
        overflowX !== "visible" || each.matches("html, button, .button, th, td, dl > div");
      if (isFrame && display !== "contents") yield each.getBoundingClientRect();
    }
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (texts.nextNode()) {
    const { data, parentElement: part } = texts.currentNode;
    // The games themselves are measured more strictly by layout.js.
    if (!data.trim() || part.closest(".unseen, .skip, svg, .game > :is(header, main)")) continue;
    if (!part.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNode(texts.currentNode);
    const { left, right, width } = range.getBoundingClientRect();
    const isOutside = (frame) => left < frame.left - SLACK || right > frame.right + SLACK;
    if (width && [...frames(part)].some(isOutside))
      found.push(`"${data.trim().slice(0, 40)}" is cut`);
  }
  return found;
};
