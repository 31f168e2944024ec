// Every release of the yardstick. A new kind of regression is a file here and a name in this list.
import { BUILD_REGRESSIONS } from './builds.js';
import { CONTROL_REGRESSIONS } from './controls.js';
import { HARMLESS } from './harmless.js';
import { STYLE_REGRESSIONS } from './styles.js';
import { TEMPLATE_REGRESSIONS } from './templates.js';

const GROUPS = {
    styles: STYLE_REGRESSIONS,
    templates: TEMPLATE_REGRESSIONS,
    builds: BUILD_REGRESSIONS,
    controls: CONTROL_REGRESSIONS,
    harmless: HARMLESS,
};

export const CHANGES = Object.entries(GROUPS).flatMap(([group, changes]) =>
    changes.map((change) => ({ ...change, id: `${group}/${change.name}`, isRegression: group !== 'harmless' })),
);
