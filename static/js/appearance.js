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

// The style sheets go by `data-scheme`: the chosen theme, or else the device's.
{
  const { dataset } = document.documentElement;
  const device = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const isChosen = ["light", "dark"].includes(dataset.theme);
    dataset.scheme = isChosen ? dataset.theme : device.matches ? "dark" : "light";
  };
  apply();
  device.addEventListener("change", apply);
  document.addEventListener("option", apply);
}

// This cookie lets the server write times as this device would.
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; samesite=lax; max-age=31536000`;
