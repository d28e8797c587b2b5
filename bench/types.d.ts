/** A row of the table. `from` gives the measurements behind a ratio. */
export interface Figure {
  work: string;
  figure: number;
  unit: string;
  from?: string;
  atMost?: number | null;
  atLeast?: number;
}

export interface Timing {
  seconds: number;

  digest?: string;
}
