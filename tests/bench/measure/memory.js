// Samples the memory of a tool and its browser from /proc.
import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';

/**
 * @typedef {{atS: number, ownMb: number, browserMb: number}} Sample PSS, so shared pages count once.
 * @typedef {{samples: Sample[], ownPeakMb: number}} Memory
 */

// PSS makes the kernel walk every page table of the tree, so it is read seldom.
const TREE_PERIOD = { leastMs: 500, mostMs: 3000 };
// The high-water mark of RSS is cheap to read, but is gone once the process exits.
const OWN_PERIOD = { leastMs: 5, mostMs: 100 };
// Samples thin out as a run goes on: a short one still gets some, and a long one is not disturbed.
const PERIOD_PER_ELAPSED = 0.2;

/**
 * Gives nothing for a process that has just exited.
 * @param {string} path
 */
function readProc(path) {
    try {
        return readFileSync(path, 'latin1');
    } catch {
        return '';
    }
}

/**
 * @param {string} text
 * @param {string} field
 */
const megabytes = (text, field) => Number(new RegExp(`^${field}:\\s+(\\d+) kB`, 'm').exec(text)?.[1] ?? 0) / 1024;

/** @param {number} root */
function descendants(root) {
    const processes = readdirSync('/proc')
        .filter((name) => /^\d+$/.test(name))
        .map((name) => {
            const stat = readProc(`/proc/${name}/stat`);
            const [, parent] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
            return { pid: Number(name), parent: Number(parent) };
        });
    const tree = [root];
    for (const pid of tree) {
        tree.push(...processes.filter(({ parent }) => parent === pid).map((child) => child.pid));
    }
    return tree.slice(1);
}

/**
 * Off the main thread, which is serving the site.
 * @param {number[]} pids
 */
async function totalPssMb(pids) {
    let total = 0;
    for (const pid of pids) {
        const rollup = await readFile(`/proc/${pid}/smaps_rollup`, 'latin1').catch(() => '');
        total += megabytes(rollup, 'Pss');
    }
    return total;
}

/**
 * @param {(elapsedMs: number) => unknown} sample
 * @param {{leastMs: number, mostMs: number}} period
 * @returns {() => void} Stops the sampling.
 */
function repeat(sample, { leastMs, mostMs }) {
    const startedMs = performance.now();
    let timer = setTimeout(function tick() {
        const elapsedMs = performance.now() - startedMs;
        sample(elapsedMs);
        timer = setTimeout(tick, Math.min(mostMs, Math.max(leastMs, elapsedMs * PERIOD_PER_ELAPSED)));
    });
    return () => clearTimeout(timer);
}

/**
 * Samples until the result is called. Whatever else is below the reaper counts as the browser.
 * @param {number} reaperPid
 * @param {number} toolPid
 * @returns {() => Memory}
 */
export function watchMemory(reaperPid, toolPid) {
    /** @type {Memory} */
    const memory = { samples: [], ownPeakMb: 0 };
    const stopOwn = repeat(() => {
        const peakMb = megabytes(readProc(`/proc/${toolPid}/status`), 'VmHWM');
        memory.ownPeakMb = Math.max(memory.ownPeakMb, peakMb);
    }, OWN_PERIOD);
    const stopTree = repeat(async (elapsedMs) => {
        const browserMb = await totalPssMb(descendants(reaperPid).filter((pid) => pid !== toolPid));
        memory.samples.push({ atS: elapsedMs / 1000, browserMb, ownMb: await totalPssMb([toolPid]) });
    }, TREE_PERIOD);
    return () => {
        stopOwn();
        stopTree();
        return memory;
    };
}
