/** Format amounts in cents as text. Only an average has fractions of a cent. */

import { number, pgettext } from "./i18n.js";

const DECIMAL_MARK = number(0, 1)[1];

export function dollars(cents) {
  const part = Math.abs(cents) % 100;
  const whole = (Math.abs(cents) - part) / 100;
  return withSigns(number(whole) + DECIMAL_MARK + `${part}`.padStart(2, "0"), cents);
}

/** Format an amount as on a coin or a chip: 25¢, $5, $1.25. */
export function briefDollars(cents) {
  if (cents > 0 && cents < 100) return withCentSign(cents);
  return cents % 100 ? dollars(cents) : withSigns(number(Math.abs(cents) / 100), cents);
}

/** Format an average amount: 0.031¢, 4.2¢, 37¢, $1.20. */
export function averageMoney(cents) {
  if (cents >= 99.5) return dollars(Math.round(cents));
  return withCentSign(`${Number(cents.toPrecision(2))}`.replace(".", DECIMAL_MARK));
}

const withCentSign = (cents) => pgettext("money", "%(cents)s¢", { cents });

function withSigns(written, cents) {
  return (cents < 0 ? "−" : "") + pgettext("money", "$%(dollars)s", { dollars: written });
}
