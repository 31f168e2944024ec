// Stands in for WebSocket in a page that is played from a snapshot. It receives what the recorded socket did.

/** @typedef {{type: 'send' | 'receive', opcode: number, data: string}} Message As DevTools saves it. */

const TEXT_OPCODE = 1;
/** An answer waits for the message that asked for it, but the page may not send that this time. */
const PATIENCE_MS = 250;
const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };

/** @type {(ms: number) => Promise<void>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {{devSocket: string}} options The expression for a dev server's own socket. */
export default function playSockets({ devSocket }) {
    const scope = /** @type {any} */ (globalThis);
    const isDevServers = (/** @type {string} */ name) => RegExp(devSocket).test(name);
    /** @type {((messages: Message[]) => void)[]} */
    const players = [];

    class WebSocket extends EventTarget {
        readyState = STATES.CONNECTING;
        binaryType = 'blob';
        bufferedAmount = 0;
        extensions = '';
        #unanswered = 0;
        #onSend = () => {};

        /** @param {string} address @param {string | string[]} protocols */
        constructor(address, protocols = []) {
            super();
            const url = new URL(address, document.baseURI);
            this.url = url.href.replace(/^http/, 'ws');
            this.protocol = [protocols].flat()[0] ?? '';
            const isDev = isDevServers(url.pathname) || isDevServers(this.protocol);
            const id = players.push((messages) => this.#play(messages, isDev)) - 1;
            // Any other stays connecting if it was not recorded, which no page takes for an error.
            if (isDev) setTimeout(() => this.#open());
            scope.sitecheckSocket(JSON.stringify({ id, url: this.url, isDevServers: isDev }));
        }

        send() {
            this.#unanswered++;
            this.#onSend();
        }

        close() {
            if (this.readyState === STATES.CLOSED) return;
            this.readyState = STATES.CLOSED;
            setTimeout(() => this.#fire(new CloseEvent('close', { wasClean: true, code: 1000 })));
        }

        /** @param {Event} event */
        #fire(event) {
            try {
                /** @type {any} */ (this)[`on${event.type}`]?.(event);
            } catch (error) {
                reportError(error);
            }
            this.dispatchEvent(event);
        }

        #open() {
            if (this.readyState !== STATES.CONNECTING) return;
            this.readyState = STATES.OPEN;
            this.#fire(new Event('open'));
        }

        async #awaitSend() {
            if (this.#unanswered === 0)
                await Promise.race([new Promise((resolve) => (this.#onSend = () => resolve(0))), pause(PATIENCE_MS)]);
            this.#unanswered = Math.max(this.#unanswered - 1, 0);
        }

        /** @param {Message} message */
        #dataOf({ opcode, data }) {
            if (opcode === TEXT_OPCODE) return data;
            const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
            return this.binaryType === 'blob' ? new Blob([bytes]) : bytes.buffer;
        }

        /** @param {Message[]} messages @param {boolean} isDev Its text would tell the page to reload. */
        async #play(messages, isDev) {
            this.#open();
            for (const message of messages.filter(({ opcode }) => !isDev || opcode !== TEXT_OPCODE)) {
                await (message.type === 'send' ? this.#awaitSend() : pause(0));
                if (this.readyState !== STATES.OPEN) return;
                if (message.type === 'receive')
                    this.#fire(new MessageEvent('message', { data: this.#dataOf(message) }));
            }
        }
    }

    Object.assign(WebSocket.prototype, STATES, { onopen: null, onmessage: null, onerror: null, onclose: null });
    scope.WebSocket = Object.assign(WebSocket, STATES);
    Object.defineProperty(scope, Symbol.for('sitecheck sockets'), {
        value: (/** @type {number} */ id, /** @type {Message[]} */ messages) => players[id](messages),
    });
}
