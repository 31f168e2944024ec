// Runs one command and measures its wall time, CPU time and memory.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { watchMemory } from './memory.js';

/**
 * @typedef {{wallS: number, cpuS: number} & import('./memory.js').Memory} Measurement
 *
 * @typedef {object} Setting Where a command runs.
 * @property {string} folder Scratch space, and the working directory.
 * @property {string} browser The Chromium executable.
 * @property {AbortSignal} signal Ends the command.
 */

const MAX_LOG_CHARS = 4000;
// sitecheck's verdicts: pass, fail and incomplete. Each leaves a report to score.
const FINISHED = [0, 1, 3];

/**
 * @param {string[]} command
 * @param {Setting} setting
 * @returns {Promise<Measurement & {log: string}>}
 */
export async function measure(command, { folder, browser, signal }) {
    signal.throwIfAborted();
    const reaper = spawn('python3', [join(import.meta.dirname, 'reaper.py'), ...command], {
        cwd: folder,
        env: { ...process.env, SITECHECK_BROWSER: browser },
        stdio: ['ignore', 'pipe', 'pipe'],
    });
    await once(reaper, 'spawn');
    const closed = once(reaper, 'close');
    const interrupt = () => reaper.kill('SIGINT');
    signal.addEventListener('abort', interrupt);
    let log = '';
    reaper.stderr.on('data', (chunk) => (log = (log + chunk).slice(-MAX_LOG_CHARS)));

    const lines = createInterface({ input: reaper.stdout })[Symbol.asyncIterator]();
    const stopWatching = watchMemory(Number(reaper.pid), Number((await lines.next()).value));
    const { status, wallS, cpuS } = JSON.parse((await lines.next()).value ?? '{}');
    const memory = stopWatching();
    await closed;
    signal.removeEventListener('abort', interrupt);
    signal.throwIfAborted();
    if (!FINISHED.includes(status)) throw new Error(`${command.join(' ')} failed:\n${log}`);
    return { wallS, cpuS, log, ...memory };
}
