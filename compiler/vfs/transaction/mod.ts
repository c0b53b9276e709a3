/**
 * Write transactions and their recovery.
 *
 * @module
 */

export { waitOrRecoverTransaction } from "./directory_lock.ts";
export { describeRollback, recoverTransaction } from "./recovery.ts";
export { createFiles, runTransaction, type TransactionOptions } from "./run.ts";
export { toFileChanges } from "./source_change.ts";
