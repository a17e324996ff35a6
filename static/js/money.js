/** Format amounts in cents as text. Nothing here divides money into fractions. */

import { number, pgettext } from "./i18n.js";

const DECIMAL_MARK = number(0, 1)[1];

export function dollars(cents) {
  const part = Math.abs(cents) % 100;
  const whole = (Math.abs(cents) - part) / 100;
  return withSigns(number(whole) + DECIMAL_MARK + `${part}`.padStart(2, "0"), cents);
}

/** Format an amount as on a coin or a chip: 25¢, $5, $1.25. */
export function briefDollars(cents) {
  if (cents > 0 && cents < 100) return pgettext("money", "%(cents)s¢", { cents });
  return cents % 100 ? dollars(cents) : withSigns(number(Math.abs(cents) / 100), cents);
}

function withSigns(written, cents) {
  return (cents < 0 ? "−" : "") + pgettext("money", "$%(dollars)s", { dollars: written });
}
