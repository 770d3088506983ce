// The site's one IndexedDB store, for the page and the writer.

import { createStore, promisifyRequest } from "idb-keyval";

/** @param {string} name */
export const openDatabase = (name) => createStore(name, "records");

/**
 * In one transaction.
 * @param {ReturnType<typeof openDatabase>} database
 * @param {Record<string, unknown>} changes null deletes
 */
export const commit = (database, changes) =>
  database("readwrite", (store) => {
    const done = promisifyRequest(store.transaction);
    try {
      for (const [key, value] of Object.entries(changes)) value === null ? store.delete(key) : store.put(value, key);
    } catch {
      store.transaction.abort(); // Or the deletions before a failed put would go through without it.
    }
    return done;
  });
