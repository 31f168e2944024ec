// Formats results as a Markdown table.

/**
 * The middle value, or the mean of the middle two.
 * @param {number[]} values
 */
export function median(values) {
    const sorted = values.toSorted((a, b) => a - b);
    const middle = (sorted.length - 1) / 2;
    return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/**
 * Zero means that the run was too short for a sample.
 * @param {number} megabytes
 */
export const formatMb = (megabytes) => (megabytes > 0 ? megabytes.toFixed(0) : 'n/a');

/** @param {Record<string, string>[]} rows The keys are the column headings. */
export function markdownTable(rows) {
    const headings = Object.keys(rows[0]);
    const widths = headings.map((heading) => Math.max(heading.length, ...rows.map((row) => row[heading].length)));
    return [headings, widths.map((width) => '-'.repeat(width)), ...rows.map(Object.values)]
        .map((cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`)
        .join('\n');
}
