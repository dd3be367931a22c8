// A world's own days and hours. Times may be negative.

/**
 * @param {number} number
 * @param {number} divisor
 */
function modulo(number, divisor) {
  return ((number % divisor) + divisor) % divisor;
}

export class Calendar {
  /** @param {Stats} stats */
  constructor({ calendar, clock, day }) {
    this.dayLength = calendar.day_length;
    this.weekdays = calendar.weekdays;
    this.firstWeekday = calendar.first_weekday;
    this.now = clock;
    this.today = day;
    /** Each part's spans are shares of a day, the longest first. One past midnight has two. */
    this.parts = Object.entries(calendar.parts).map(([name, [from, to]]) => ({
      name,
      spans: (from < to ? [[from, to]] : [[from, 24], [0, to]])
        .map(([start, end]) => ({ from: start / 24, to: end / 24 }))
        .filter((span) => span.from < span.to)
        .sort((a, b) => b.to - b.from - (a.to - a.from)),
    }));
  }

  /** @param {number} t */
  dayOf(t) {
    return Math.round((t - modulo(t, this.dayLength)) / this.dayLength);
  }

  /** @param {number} day */
  startOf(day) {
    return Math.max(-(2 ** 53), Math.min(2 ** 53, day * this.dayLength));
  }

  /** @param {number} day */
  placeInWeek(day) {
    return modulo(day + this.firstWeekday, this.weekdays.length);
  }

  /** @param {number} day */
  weekday(day) {
    return this.weekdays[this.placeInWeek(day)];
  }

  /** @param {number} t */
  time(t) {
    const minutes = Math.floor((modulo(t, this.dayLength) * 1440) / this.dayLength);
    const digits = [Math.floor(minutes / 60), minutes % 60];
    return digits.map((number) => String(number).padStart(2, "0")).join(":");
  }

  /** @param {number} t */
  moment(t) {
    const day = this.dayOf(t);
    return `${this.weekday(day)}, day ${day}, ${this.time(t)}`;
  }
}
