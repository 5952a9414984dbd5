// Rows come in groups, each of which is a table. A run may keep to some groups, and to some titles.
import { titleOf } from './format.js';

/** @typedef {{ group?: string, filter?: string }} Selection Names with commas between, and a pattern. */

/**
 * The rows that are wanted, each with the name of its group.
 * @template {{ name: string, size?: number }} Row
 * @param {Record<string, Row[]>} groups
 * @param {Selection} selection
 */
export function select(groups, { group: wanted, filter = '' }) {
  const names = Object.keys(groups);
  return (wanted?.split(',') ?? names).flatMap((group) => {
    if (!names.includes(group)) throw new Error(`${group} is not among ${names.join(', ')}`);
    const rows = groups[group].filter((row) => new RegExp(filter).test(titleOf(row)));
    return rows.map((row) => ({ ...row, group }));
  });
}

/**
 * @template {{ group: string }} Row
 * @param {Row[]} rows
 */
export function byGroup(rows) {
  /** @type {Record<string, Row[]>} */
  const groups = {};
  for (const row of rows) (groups[row.group] ??= []).push(row);
  return groups;
}

/**
 * A heading and a table for each group.
 * @template {{ group: string }} Row
 * @param {Row[]} rows
 * @param {(rows: Row[]) => string} tableOf
 */
export function sections(rows, tableOf) {
  const groups = Object.entries(byGroup(rows));
  return groups.map(([group, members]) => `### ${group}\n\n${tableOf(members)}`).join('\n\n');
}
