import { test } from 'node:test';
import * as lw from 'lanewise';
import './warn-if-stale.js';

export function withBackend(name, body) {
  const before = lw.backend();
  lw.setBackend(name);
  try {
    return body();
  } finally {
    lw.setBackend(before);
  }
}

export function onEveryBackend(body) {
  for (const name of lw.backends()) withBackend(name, body);
}

export const testEveryBackend = (title, body) => test(title, () => onEveryBackend(body));
