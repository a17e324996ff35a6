// Not a module: it runs before the first paint, so a chosen theme never flashes the other one.
try {
  for (const name of ["theme", "fourColour"]) {
    const value = JSON.parse(localStorage.getItem(`casino:option:${name}`));
    if (value) document.documentElement.dataset[name] = value;
  }
} catch {
  // Without storage, the defaults stand.
}

// So that the server can write times as this device would.
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; samesite=lax; max-age=31536000`;
