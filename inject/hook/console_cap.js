// A page that logs in a loop cannot be told to stop, and its messages would hold up every other tab's.
import { apply, wrap } from './built_ins.js';

const MAX_MESSAGES = 2000;

export function capConsole() {
    let messages = 0;
    for (const name of ['debug', 'error', 'info', 'log', 'warn'])
        wrap(console, name, (original, self, args) =>
            ++messages <= MAX_MESSAGES ? apply(original, self, args) : undefined,
        );
}
