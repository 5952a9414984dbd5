/**
 * Gives a new Worker one task, and returns a function that abandons it. Nothing is heard after that.
 * @template Reply
 * @param {URL} script
 * @param {unknown} task
 * @param {{ onReply: (reply: Reply) => void, onFailure: (reason: string) => void }} listeners
 */
export function delegate(script, task, { onReply, onFailure }) {
  const worker = new Worker(script, { type: 'module' });
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = ({ message }) => onFailure(message ?? 'its Worker could not be loaded');
  worker.postMessage(task);
  return () => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
  };
}
