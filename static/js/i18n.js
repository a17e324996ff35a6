/**
 * Words and numbers in the page's language. A page that is not in English first loads Django's
 * JavaScript catalogue, which defines `django`.
 *
 * Each function fills in a message's named values: gettext("You won %(prize)s.", { prize }).
 */

const ENGLISH = {
  gettext: (message) => message,
  ngettext: (one, many, count) => (count === 1 ? one : many),
  pgettext: (_context, message) => message,
};
const catalogue = globalThis.django ?? ENGLISH;

export const LANGUAGE = globalThis.document?.documentElement.lang ?? "en";

function fill(message, values) {
  return message.replace(/%%|%\((\w+)\)s/g, (_, name) => (name ? values[name] : "%"));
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
