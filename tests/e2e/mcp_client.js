// Lets the cases use a server through one of the official clients. It takes requests and cancellations on stdin,
// and prints what the client made of them, both in the protocol's own shapes.
// Usage: node mcp_client.js sdk|handshake|stateless COMMAND [ARGUMENT...]
const readline = require('node:readline');

const [form, command, ...args] = process.argv.slice(2);
const isSdk = form === 'sdk';
const { Client } = require(isSdk ? '@modelcontextprotocol/sdk/client/index.js' : '@modelcontextprotocol/client');
const { StdioClientTransport } = require(
    isSdk ? '@modelcontextprotocol/sdk/client/stdio.js' : '@modelcontextprotocol/client/stdio',
);

const client = new Client(
    { name: 'case', version: '1' },
    form === 'stateless' ? { versionNegotiation: { mode: { pin: '2026-07-28' } } } : {},
);
/** @type {Map<number, AbortController>} */
const open = new Map();

/** @param {object} message */
const print = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));

/** @param {{ id: number, method: string, params: any }} request */
function ask({ id, method, params: { _meta, ...params } }) {
    if (method === 'tools/list') return client.listTools();
    const controller = new AbortController();
    open.set(id, controller);
    /** @param {object} params */
    const onprogress = (params) => print({ method: 'notifications/progress', params });
    const options = { signal: controller.signal, ...(_meta && { onprogress }) };
    return isSdk ? client.callTool(params, undefined, options) : client.callTool(params, options);
}

async function main() {
    client.onerror = (/** @type {Error} */ error) => console.error(`The client objects: ${error.message}`);
    await client.connect(new StdioClientTransport({ command, args, env: process.env }));
    for await (const line of readline.createInterface({ input: process.stdin })) {
        const { id, method, params } = JSON.parse(line);
        if (method === 'notifications/cancelled') open.get(params.requestId)?.abort();
        else
            ask({ id, method, params }).then(
                (/** @type {object} */ result) => print({ id, result }),
                (/** @type {any} */ { code, message }) => print({ id, error: { code, message } }),
            );
    }
    await client.close();
}

main();
