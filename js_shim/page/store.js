// What Python asks to keep. A copy in memory serves a restarted engine, and a browser that will not store anything.

import { createStore, promisifyRequest } from "idb-keyval";
import { build, storageName } from "./build.js";
import { showProblem } from "./notices.js";

const database = createStore(storageName, "records");
/** @type {Record<string, unknown>} */
let known = {};
/** @type {Record<string, unknown>} */
let unsaved = {};
/** @type {Promise<unknown>} */
let writing = Promise.resolve();
let failing = false;

export async function readStore() {
  try {
    await writing;
    const own = IDBKeyRange.bound(`${build.room}/`, `${build.room}/\uffff`); // Another room's may be megabytes.
    const [keys, values] = await database("readonly", (store) =>
      Promise.all([promisifyRequest(store.getAllKeys(own)), promisifyRequest(store.getAll(own))]),
    );
    known = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
  } catch {
    // The first write says so, when there is something to lose.
  }
  return storedNow();
}

export const storedNow = () => ({ ...known, ...unsaved });

/**
 * In one transaction, together with any changes that failed before.
 * @param {Record<string, unknown>} changes null deletes
 * @returns {Promise<unknown>} whether all is now stored
 */
export function writeStore(changes) {
  Object.assign(unsaved, changes);
  writing = writing.then(async () => {
    const batch = { ...unsaved };
    try {
      await database("readwrite", (store) => {
        const done = promisifyRequest(store.transaction);
        try {
          for (const [key, value] of Object.entries(batch)) value === null ? store.delete(key) : store.put(value, key);
        } catch {
          store.transaction.abort(); // Or the deletions before a failed put would go through without it.
        }
        return done;
      });
      Object.assign(known, batch);
      unsaved = Object.fromEntries(Object.entries(unsaved).filter(([key, value]) => batch[key] !== value));
      failing = false;
    } catch {
      if (!failing)
        showProblem("This browser cannot save your work: its storage is full or blocked. Copy a link to keep it.");
      failing = true;
    }
    known = Object.fromEntries(Object.entries(known).filter(([, value]) => value !== null));
    return !failing;
  });
  return writing;
}
