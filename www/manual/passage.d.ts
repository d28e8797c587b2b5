/** A section of the manual, as the search knows it. */
export interface Passage {
  address: string;
  /** The title of its page. */
  page: string;
  heading: string;
  text: string;
}
