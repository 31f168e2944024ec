// What the page shows as a whole, for telling a working page from a spinner or an error message.
import { hookDetails } from '../collector/ask_hook.js';
import { readEmptyArea } from '../collector/empty_area.js';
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
        vacancy: readEmptyArea(area.selector === content ? area.element : undefined),
        answers: requestAnsweredBy(view),
        routing: hookDetails(window, 'sitecheck-ask-routes', 'sitecheck-view')[0],
    };
};
