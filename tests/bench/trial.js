// One trial: runs a command that writes a report, and gives the measurements with that report.
import { existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { measure } from './measure/run.js';
import { readReport, REPORT_NAME } from './report.js';

/**
 * @param {(out: string) => string[]} commandFor The command that writes its report to `out`.
 * @param {import('./measure/run.js').Setting} setting
 */
export async function runTrial(commandFor, setting) {
    const out = mkdtempSync(join(setting.folder, 'out-'));
    const command = commandFor(out);
    const { log, ...measurement } = await measure(command, setting);
    const reportPath = join(out, REPORT_NAME);
    if (!existsSync(reportPath)) throw new Error(`${command.join(' ')} left no report:\n${log}`);
    return { ...measurement, reportPath, report: readReport(out) };
}
