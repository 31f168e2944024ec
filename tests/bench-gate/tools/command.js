// Runs a program without stopping the loop that serves the shop.
import { execFile } from 'node:child_process';

/**
 * @typedef {object} Outcome
 * @property {'blocked' | 'to review' | 'passed'} verdict
 * @property {string} note
 */

/**
 * Fails unless the program exits with 0 or 1, by which both tools give their verdict.
 * @param {string} program
 * @param {string[]} args
 * @param {string} cwd
 * @returns {Promise<number>}
 */
export function exitCode(program, args, cwd) {
    return new Promise((resolve, reject) => {
        execFile(program, args, { cwd, maxBuffer: Infinity }, (error) => {
            if (error && error.code !== 1) reject(error);
            else resolve(error ? 1 : 0);
        });
    });
}
