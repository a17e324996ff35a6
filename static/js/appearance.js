// Not a module: it runs before the first paint, so a chosen theme never flashes the other one.
try {
  for (const name of ["theme", "fourColour"]) {
    const value = JSON.parse(localStorage.getItem(`casino:option:${name}`));
    if (value) document.documentElement.dataset[name] = value;
  }
} catch {
  // Without storage, the defaults stand.
}
