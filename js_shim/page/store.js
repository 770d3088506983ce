// What Python asks to keep. What the browser will not store stays in memory, for a restarted engine.

import { promisifyRequest } from "idb-keyval";
import { callsTo, startWorker } from "../calls.js";
import { commit, openDatabase } from "../database.js";
import { build, storageName } from "./build.js";
import { showProblem } from "./notices.js";

const database = openDatabase(storageName);
/** @type {ReturnType<typeof callsTo> | undefined} */
let writer;
/** @type {Record<string, unknown>} */
let unsaved = {};
/** @type {Promise<unknown>} */
let writing = Promise.resolve();
let failing = false;
const tab = Math.random();
let releaseHeld = () => {};

/**
 * @param {string} start of the keys to read
 * @param {(key: string, stored: Record<string, unknown>) => boolean} [wanted] asked of each key in order
 */
export async function readStore(start, wanted = () => true) {
  /** @type {Record<string, unknown>} */
  const stored = {};
  if ("embedded" in document.body.dataset) return stored; // Even a read would create the database.
  try {
    await writing;
    await database("readonly", async (store) => {
      for (const key of await promisifyRequest(store.getAllKeys(IDBKeyRange.bound(start, `${start}\uffff`)))) {
        if (wanted(String(key), stored)) stored[String(key)] = await promisifyRequest(store.get(key));
      }
    });
  } catch {
    // The first write says so, when there is something to lose.
  }
  return { ...stored, ...unsaved };
}

/**
 * All that the room needs to open something. Its other saved work may be many megabytes.
 * @param {string} start of the key of the work that this tab had open
 */
export const readToOpen = (start) =>
  readStore(`${build.room}/`, (key, /** @type {Record<string, any>} */ stored) => {
    const starts = [start, ...Object.values(stored).map((record) => record?.key)]; // The lab's journals name a draft.
    const named = starts.some((each) => each && key.startsWith(each));
    return !key.includes(WORK) || key === stored[`${build.room}/current`] || named;
  });

/**
 * Tell other tabs that this one shows a record, until it shows another or is closed.
 * @param {string} key
 */
export function holdRecord(key) {
  releaseHeld();
  const released = new Promise((resolve) => (releaseHeld = () => resolve(null)));
  if (key) navigator.locks?.request(`${storageName} ${key} ${tab}`, () => released).catch(() => {});
}

/** @param {string} key */
async function isHeldElsewhere(key) {
  const { held = [] } = (await navigator.locks?.query().catch(() => {})) ?? {};
  return held.some(({ name }) => name?.startsWith(`${storageName} ${key} `) && !name.endsWith(` ${tab}`));
}

/** @param {Record<string, any>} changes */
function write(changes) {
  if (!Object.values(changes).some((record) => record?.text instanceof Blob)) return commit(database, changes);
  writer ??= callsTo(startWorker(build.writerWorker), ({ crashed }) => {
    if (!crashed) return;
    writer?.stop();
    writer = undefined;
  });
  return writer.call("write", [storageName, changes]);
}

/**
 * In one transaction, together with any changes that failed before.
 * @param {Record<string, unknown>} changes null deletes
 * @param {string | null} [retired] a key to delete too, unless another tab holds it
 * @returns {Promise<unknown>} whether all is now stored
 */
export function writeStore(changes, retired) {
  Object.assign(unsaved, changes);
  if (retired && unsaved[retired]) unsaved[retired] = null; // No other tab has seen it, and it may be megabytes.
  writing = writing.then(async () => {
    if (retired && !(await isHeldElsewhere(retired))) unsaved[retired] = null;
    const batch = { ...unsaved };
    try {
      await write(batch);
      unsaved = Object.fromEntries(Object.entries(unsaved).filter(([key, value]) => batch[key] !== value));
      failing = false;
    } catch {
      if (!failing)
        showProblem("This browser cannot save your work: its storage is full or blocked. Copy a link to keep it.");
      failing = true;
    }
    return !failing;
  });
  return writing;
}
