// Judges a release with `sitecheck gate`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exitCode } from './command.js';

/**
 * @param {{bin: string, extraArguments: string[]}} options
 * @param {string} production
 * @returns {(preview: string, folder: string) => Promise<import('./command.js').Outcome>}
 */
export function sitecheck({ bin, extraArguments }, production) {
    return async (preview, folder) => {
        const out = join(folder, 'sitecheck');
        const code = await exitCode(bin, ['gate', preview, production, '--out', out, ...extraArguments], folder);
        /** @type {{id: string, rule: string, state: string, severity: string}[]} */
        const findings = JSON.parse(readFileSync(join(out, 'site-check-report.json'), 'utf8')).findings;
        const deciding = findings.filter((f) => f.state === 'new' && f.severity === (code ? 'error' : 'warning'));
        const causes = [...new Map(deciding.map((f) => [f.id, f.rule])).values()];
        const counted = [...new Set(causes)].map((rule) => `${causes.filter((r) => r === rule).length} ${rule}`);
        return { verdict: code ? 'blocked' : causes.length ? 'to review' : 'passed', note: counted.join(', ') };
    };
}
