// What the page shows as a whole, for telling a working page from a spinner or an error message.
import { askView } from '../collector/ask_hook.js';
import { readVacancy } from '../collector/vacancy.js';
import { isLoadingView, readView, requestAnsweredBy } from '../collector/view.js';
/** @import { Gatherer } from './common.js' */

/** @type {Gatherer} */
export const view = ({ area, content }) => {
    const view = readView(
        area.selector === 'body' || (area.selector !== content && area.element.closest('main'))
            ? undefined
            : area.element,
    );
    return {
        lines: view.full
            ? null
            : view.lines
                  .filter(({ kind }) => kind !== 'control')
                  .map(({ text }) => text)
                  .join('\n'),
        prose: view.prose,
        controls: view.controls,
        fields: view.fields.length,
        loading: isLoadingView(view),
        vacancy: readVacancy(area.selector === content ? area.element : undefined),
        answers: requestAnsweredBy(view),
        routing: askView(window, 'routes'),
    };
};
