/** Store values in this browser. If storage is blocked or full, they last as long as the page. */

const unsaved = new Map();

export function recall(key, otherwise = null) {
  if (unsaved.has(key)) return unsaved.get(key) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(`casino:${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`casino:${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Give a storage key of the signed-in player's own, so that two people can share a browser. */
export function playerKey(name) {
  return `${document.body.dataset.player}:${name}`;
}
