// Gives a fresh page what --storage-state holds, and what signing in stored.
/* exported seedStorage */

/**
 * @typedef {{name: string, keyPath: string | string[], unique: boolean, multiEntry: boolean}} SavedIndex
 * @typedef {{name: string, keyPath: string | string[] | null, autoIncrement: boolean, indexes: SavedIndex[], records: unknown[][]}} SavedStore
 * @typedef {{name: string, version: number, stores: SavedStore[]}} SavedDatabase
 * @typedef {{local?: Record<string, string>, session?: Record<string, string>, databases?: SavedDatabase[]}} Saved
 */

/**
 * Undoes `pack` of session/stores.js.
 * @type {(packed: any) => any}
 */
function unpack(packed) {
    if (packed === null || typeof packed !== 'object') return packed;
    if (!Array.isArray(packed))
        return Object.fromEntries(Object.entries(packed).map(([name, item]) => [name, unpack(item)]));
    const [type, data] = packed;
    if (type === 'undefined') return undefined;
    if (type === 'BigInt') return BigInt(data);
    if (type === 'Date') return new Date(data);
    if (type === 'Array') return data.map(unpack);
    if (type === 'Map' || type === 'Set') return new (Reflect.get(window, type))(data.map(unpack));
    const { buffer } = new Uint8Array(data);
    return type === 'ArrayBuffer' ? buffer : new (Reflect.get(window, type))(buffer);
}

/**
 * Requests to open a database are served in order, so the page's own wait for this one.
 * @param {SavedDatabase} database
 */
function seedDatabase({ name, version, stores }) {
    const request = indexedDB.open(name, version);
    request.onsuccess = () => request.result.close();
    request.onupgradeneeded = ({ oldVersion }) => {
        for (const { name, keyPath, autoIncrement, indexes, records } of oldVersion === 0 ? stores : []) {
            const store = request.result.createObjectStore(name, { keyPath, autoIncrement });
            for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
            for (const [key, value] of records) store.put(unpack(value), keyPath === null ? unpack(key) : undefined);
        }
    };
}

/** @param {Record<string, Saved>} savedByOrigin */
function seedStorage(savedByOrigin) {
    const saved = savedByOrigin[location.origin];
    // After a reload or a redirect, the page keeps what it has stored or removed since.
    if (!saved || document.referrer.startsWith(`${location.origin}/`)) return;
    /** @type {(storage: Storage, items?: Record<string, string>) => void} */
    const fill = (storage, items) => {
        if (storage.length === 0) for (const [name, value] of Object.entries(items ?? {})) storage.setItem(name, value);
    };
    fill(localStorage, saved.local);
    fill(sessionStorage, saved.session);
    saved.databases?.forEach(seedDatabase);
}
