import { contest } from './contest.js';

addEventListener('message', ({ data: entry }) => {
  for (const standings of contest(entry)) postMessage(standings);
});
