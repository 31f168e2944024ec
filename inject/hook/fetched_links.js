// A script may fetch the address of one of the page's links, before the crawl has seen that link. So the traffic policy is
// told about the link in the fragment of the address, which the browser shows to us and sends to no server.
import { apply, builtIn, dispatch, listen, wrap } from './built_ins.js';

const { Request, URL } = window;

export function describeFetchedLinks() {
    let described = '';
    listen(window, 'sitecheck-link', (event) => (described = /** @type {CustomEvent} */ (event).detail));
    /** @type {(address: any) => unknown} */
    const describe = (address) => {
        const isRequest = address instanceof Request && address.method === 'GET';
        if (!isRequest && typeof address !== 'string' && !(address instanceof URL)) return address;
        described = '';
        dispatch(
            window,
            new builtIn.CustomEvent('sitecheck-ask-link', { detail: `${isRequest ? address.url : address}` }),
        );
        if (described === '') return address;
        return isRequest ? new Request(described, address) : described;
    };
    /** @type {(index: number) => import('./built_ins.js').Trap} */
    const describeArgument = (index) => (original, self, args) => {
        if (index < args.length) args[index] = describe(args[index]);
        return apply(original, self, args);
    };
    wrap(window, 'fetch', describeArgument(0));
    wrap(XMLHttpRequest.prototype, 'open', describeArgument(1));
}
