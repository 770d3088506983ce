// Stores large records, which would stall the page. Their texts come as blobs, which pass without a copy.

import { answerCalls } from "../calls.js";
import { commit, openDatabase } from "../database.js";

/** @type {ReturnType<typeof openDatabase>} */
let database;

answerCalls({
  /** @type {(name: string, changes: Record<string, any>) => Promise<void>} */
  async write(name, changes) {
    for (const record of Object.values(changes)) {
      if (record?.text instanceof Blob) record.text = await record.text.arrayBuffer(); // Private Safari stores no blob.
    }
    database ??= openDatabase(name);
    await commit(database, changes);
  },
});
