// What every rival is asked to do, and the report that it leaves.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPORT_NAME } from '../report.js';

/**
 * @typedef {object} Job
 * @property {string} url The start page. It and the pages that it links to are checked.
 * @property {string} production
 * @property {string[]} paths Of all pages. A tool that crawls uses only their number.
 * @property {'load' | 'networkidle'} waitUntil
 * @property {string} browser The executable.
 * @property {string} out The folder for the report.
 */

export const TABS = 5;

/** @returns {Job} */
export const readJob = () => JSON.parse(process.argv[2]);

/**
 * Playwright's defaults, with every host but loopback out of reach.
 * @param {Job} job
 */
export function launchOptions(job) {
    return {
        executablePath: job.browser,
        headless: true,
        args: [
            '--disable-background-networking',
            '--disable-component-update',
            '--disable-sync',
            '--no-proxy-server',
            '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
        ],
    };
}

/**
 * Writes the part of sitecheck's JSON report that is scored.
 * @param {Job} job
 * @param {{url: string, title?: string, rules: string[]}[]} audits
 */
export function writeReport(job, audits) {
    /** @type {import('../report.js').Report} */
    const report = {
        pages: audits.map(({ url, title }) => ({ url, title })),
        findings: audits.flatMap(({ url, rules }) => rules.map((rule) => ({ rule, severity: 'warning', page: url }))),
    };
    mkdirSync(job.out, { recursive: true });
    writeFileSync(join(job.out, REPORT_NAME), JSON.stringify(report));
}
