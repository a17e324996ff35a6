/** The lobby's jackpot meter, which climbs as people play. */

import { byId } from "../dom.js";
import { watchTheJackpot } from "../jackpot.js";
import { Meter } from "../play/meter.js";

const display = byId("jackpot-meter");
if (display) {
  const meter = new Meter(display);
  watchTheJackpot((jackpot) => meter.show(jackpot.meter_cents, 1500, 1));
}
