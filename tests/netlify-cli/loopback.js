// Preloaded into Node by use_netlify_cli. Even with --offline, netlify-cli asks Netlify for its list of plugins and for
// the types of edge functions. It does without them when the host's name is unknown.

const dns = require('node:dns');

const { lookup } = dns;
Object.assign(dns, {
    /** @type {(name: string, ...rest: any[]) => void} */
    lookup(name, ...rest) {
        if (name === 'localhost' || require('node:net').isIP(name)) Reflect.apply(lookup, dns, [name, ...rest]);
        else process.nextTick(rest.at(-1), Object.assign(new Error(`${name} is not loopback`), { code: 'ENOTFOUND' }));
    },
});
