// Places times on a line. Weeks of calm lie between seconds that matter, so a stretch without any
// event is given room by the logarithm of its length.

export class Axis {
  private readonly times: number[];
  private readonly places: number[] = [];

  /** Only these times can be placed exactly. They are RFC 3339. */
  constructor(times: string[]) {
    this.times = [...new Set(times.map(Date.parse))].filter(isFinite).sort((a, b) => a - b);
    let place = 0;
    this.times.forEach((time, i) => {
      const seconds = (time - (this.times[i - 1] ?? time)) / 1000;
      this.places.push((place += Math.log2(1 + seconds)));
    });
  }

  /** In percent. The line goes on a little past the last time, so that the end state shows. */
  at(time: string): number {
    const wanted = Date.parse(time);
    const index = this.times.findIndex((one) => one >= wanted);
    const length = (this.places.at(-1) ?? 0) * 1.04 + 1;
    return index < 0 ? 100 : ((this.places[index] ?? 0) / length) * 100;
  }
}

/** "2030-01-31 22:00:00" of "2030-01-31T22:00:00+00:00". */
export function clock(time: string): string {
  return time.slice(0, 19).replace("T", " ");
}
