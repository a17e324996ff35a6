/** Format amounts in cents as text. Nothing here divides money into fractions. */

export function dollars(cents) {
  const part = Math.abs(cents) % 100;
  const whole = (Math.abs(cents) - part) / 100;
  return `${cents < 0 ? "−" : ""}$${whole.toLocaleString("en-US")}.${`${part}`.padStart(2, "0")}`;
}

/** Format an amount as on a coin or a chip: 25¢, $5, $1.25. */
export function briefDollars(cents) {
  return cents > 0 && cents < 100 ? `${cents}¢` : dollars(cents).replace(/\.00$/, "");
}
