// The embeddings that are most like a query, by cosine similarity.
import * as lw from 'lanewise';

// #region lanewise
// One pass over the embeddings gives both reductions.
const measure = lw.fuse((rows, query) => [
  lw.dot(rows, query, { axis: 1 }),
  lw.norm(rows, { axis: 1 }),
]);

/**
 * Fills `best` with row numbers, best first. The query's own norm can't change the order.
 * @type {(embeddings: Float32Array, query: Float32Array, best: Int32Array) => void}
 */
export function findNearest(embeddings, query, best) {
  const [dots, norms] = measure(lw.reshape(embeddings, [-1, query.length]), query);
  const scores = lw.div(dots, norms, { out: dots });
  best.set(lw.topk(scores, best.length).indices.data);
}
// #endregion

// #region plain
/** @type {typeof findNearest} */
export function findNearestByLoop(embeddings, query, best) {
  const width = query.length;
  const scores = new Float64Array(best.length).fill(-Infinity);
  for (let row = 0; row * width < embeddings.length; row++) {
    let dot = 0;
    let squares = 0;
    for (let column = 0; column < width; column++) {
      const value = embeddings[row * width + column];
      dot += value * query[column];
      squares += value * value;
    }
    const score = dot / Math.sqrt(squares);
    let rank = best.length;
    while (rank > 0 && score > scores[rank - 1]) rank--;
    if (rank < best.length) {
      scores.copyWithin(rank + 1, rank)[rank] = score;
      best.copyWithin(rank + 1, rank)[rank] = row;
    }
  }
}
// #endregion
