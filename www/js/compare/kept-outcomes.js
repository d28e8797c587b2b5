// The outcomes of finished runs, by the hash of each run's experiment, in memory and in the browser's storage.

import { openDB } from "idb";

/** In characters. Past each, the oldest outcomes go. An episode takes about twenty-five. */
const MEMORY_LIMIT = 20_000_000;
const STORAGE_LIMIT = 200_000_000;

/** Stored results depend on these names, and on the fields of a record. */
const DATABASE = "sightline-results";
const OUTCOMES = "outcomes";
const BY_AGE = "by-age";

class KeptOutcomes {
  /** The latest is last. @type {Map<string, string>} */
  #inMemory = new Map();
  #characters = 0;
  /** Those that came while others were being written. They go in one transaction. @type {ReturnType<typeof recordOf>[]} */
  #unwritten = [];
  #isWriting = false;
  /** Null where storage is blocked. Results then last as long as the page. */
  #database = openDatabase().catch(() => null);

  /**
   * @param {string} key
   * @param {string} outcome
   */
  async keep(key, outcome) {
    this.#remember(key, outcome);
    this.#unwritten.push(recordOf(key, outcome));
    if (this.#isWriting) return;
    this.#isWriting = true;
    while (this.#unwritten.length > 0) {
      // A full disk costs only the copy.
      await this.#write().catch(() => {});
    }
    this.#isWriting = false;
  }

  async #write() {
    const database = await this.#database;
    const records = this.#unwritten.splice(0);
    if (!database) return;
    const { store, done } = database.transaction(OUTCOMES, "readwrite");
    await Promise.all([...records.map((record) => store.put(record)), done]);
  }

  /**
   * Gives those in memory at once, and then those in storage.
   * @param {string[]} keys
   * @param {(key: string, outcome: string) => void} onFound
   */
  async find(keys, onFound) {
    const wanted = new Set(keys);
    for (const key of wanted) {
      const outcome = this.#inMemory.get(key);
      if (outcome && wanted.delete(key)) onFound(key, outcome);
    }
    const database = wanted.size > 0 ? await this.#database : null;
    if (!database) return;
    const stored = (await database.getAllKeys(OUTCOMES)).filter((key) => wanted.has(String(key)));
    const { store } = database.transaction(OUTCOMES);
    for (const record of await Promise.all(stored.map((key) => store.get(key)))) {
      if (record) onFound(record.key, record.outcome);
    }
  }

  /** @returns {Promise<{ key: string, outcome: string }[]>} */
  async all() {
    const stored = (await (await this.#database)?.getAll(OUTCOMES)) ?? [];
    const outcomes = new Map([
      ...stored.map(({ key, outcome }) => /** @type {const} */ ([key, outcome])),
      ...this.#inMemory,
    ]);
    return [...outcomes].map(([key, outcome]) => ({ key, outcome }));
  }

  /**
   * Stores those that are not there yet, and gives their number. It throws if they cannot be stored.
   * @param {{ key: string, outcome: string }[]} outcomes
   */
  async addMissing(outcomes) {
    if (outcomes.length === 0) return 0;
    const database = await this.#database;
    if (!database) throw new Error("Storage is blocked.");
    const present = new Set(await database.getAllKeys(OUTCOMES));
    const missing = outcomes.filter(({ key }) => !present.has(key));
    const { store, done } = database.transaction(OUTCOMES, "readwrite");
    await Promise.all([...missing.map(({ key, outcome }) => store.put(recordOf(key, outcome))), done]);
    return missing.length;
  }

  /** Brings the storage back within its limit. */
  async prune() {
    const store = (await this.#database)?.transaction(OUTCOMES, "readwrite").store;
    let characters = 0;
    for (
      let cursor = await store?.index(BY_AGE).openKeyCursor(null, "prev");
      cursor;
      cursor = await cursor.continue()
    ) {
      characters += /** @type {number[]} */ (cursor.key)[1];
      if (characters > STORAGE_LIMIT) await store?.delete(cursor.primaryKey);
    }
  }

  /**
   * @param {string} key
   * @param {string} outcome
   */
  #remember(key, outcome) {
    if (!this.#inMemory.has(key)) this.#characters += outcome.length;
    this.#inMemory.set(key, outcome);
    for (const [oldest, { length }] of this.#inMemory) {
      if (this.#characters <= MEMORY_LIMIT) break;
      this.#inMemory.delete(oldest);
      this.#characters -= length;
    }
  }
}

/** Made at first use. @type {KeptOutcomes | undefined} */
let made;

export const keptOutcomes = () => (made ??= new KeptOutcomes());

/**
 * @param {string} key
 * @param {string} outcome
 */
const recordOf = (key, outcome) => ({ key, outcome, time: Date.now(), length: outcome.length });

async function openDatabase() {
  return openDB(DATABASE, 1, {
    upgrade(database) {
      // The index holds the lengths too, so that pruning reads no outcome.
      database.createObjectStore(OUTCOMES, { keyPath: "key" }).createIndex(BY_AGE, ["time", "length"]);
    },
  });
}
