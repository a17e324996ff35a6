/**
 * Words and numbers in the page's language. A page that is not in English first loads Django's
 * JavaScript catalogue, which defines `django`.
 *
 * Each function fills in a message's named values: gettext("You won %(prize)s.", { prize }).
 * A value may be an element, such as a link, and the result is then a fragment to append.
 */

const ENGLISH = {
  gettext: (message) => message,
  ngettext: (one, many, count) => (count === 1 ? one : many),
  pgettext: (_context, message) => message,
};
const catalogue = globalThis.django ?? ENGLISH;

export const LANGUAGE = globalThis.document?.documentElement.lang ?? "en";

function fill(message, values) {
  // The odd pieces are the names of values, or undefined for a percent sign.
  const parts = message
    .split(/%%|%\((\w+)\)s/)
    .map((piece, at) => (at % 2 === 0 ? piece : piece ? values[piece] : "%"));
  if (!parts.some((part) => part?.nodeType)) return parts.join("");
  const fragment = document.createDocumentFragment();
  fragment.append(...parts);
  return fragment;
}

export function gettext(message, values) {
  return fill(catalogue.gettext(message), values);
}

/** Choose by `count`, which the message may show as %(count)s. */
export function ngettext(one, many, count, values) {
  return fill(catalogue.ngettext(one, many, count), { count: number(count), ...values });
}

/** Translate a short message whose meaning depends on where it stands. */
export function pgettext(context, message, values) {
  return fill(catalogue.pgettext(context, message), values);
}

/** Begin a finished sentence with a capital, as a value in lower case may have come first. */
export const capitalised = (sentence) =>
  sentence[0].toLocaleUpperCase(LANGUAGE) + sentence.slice(1);

const formats = new Map();

export function number(value, decimals = 0) {
  if (!formats.has(decimals)) {
    const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
    formats.set(decimals, new Intl.NumberFormat(LANGUAGE, { useGrouping: true, ...digits }));
  }
  return formats.get(decimals).format(value);
}

/** Write a share of one as a percentage: 0.9954 is 99.54% to two decimals. */
export function percent(share, decimals = 0) {
  return pgettext("a percentage", "%(number)s%%", { number: number(100 * share, decimals) });
}
