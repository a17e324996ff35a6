/** Give one of the API's exact fractions, such as "5/47", as a number. It is only for display. */
export function approximate(fraction) {
  const [numerator, denominator = 1] = fraction.split("/").map(Number);
  return numerator / denominator;
}
