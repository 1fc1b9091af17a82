import { setImmediate } from 'node:timers/promises';

/** Small, since each reader that stalls holds several copies of a batch's text. */
export const BATCH_SIZE = 100;

/** The server answers other requests between two batches. */
export async function* inBatches<Value>(values: Iterable<Value>, size = BATCH_SIZE): AsyncGenerator<Value[]> {
  let batch: Value[] = [];
  for (const value of values) {
    if (batch.length === size) {
      yield batch;
      batch = [];
      await setImmediate();
    }
    batch.push(value);
  }
  yield batch;
}

/** The text of a JSON array, in pieces. A value that `show` gives nothing for is left out. */
export async function* jsonArrayOf<Value>(
  values: Iterable<Value>,
  show: (value: Value) => object | undefined,
  batchSize?: number,
): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for await (const batch of inBatches(values, batchSize)) {
    const objects = batch.flatMap((value) => show(value) ?? []);
    if (objects.length > 0) {
      yield separator + JSON.stringify(objects).slice(1, -1);
      separator = ',';
    }
  }
  yield ']';
}
