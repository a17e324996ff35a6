// Apply the chosen theme and card colours. This is not a module, so that it runs before the first
// paint and the other theme never flashes.
try {
  for (const name of ["theme", "fourColour"]) {
    const value = JSON.parse(localStorage.getItem(`casino:option:${name}`));
    if (value) document.documentElement.dataset[name] = value;
  }
} catch {
  // Without storage, the defaults stand.
}

// This cookie lets the server write times as this device would.
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; samesite=lax; max-age=31536000`;
