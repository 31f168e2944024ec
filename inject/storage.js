// Gives a fresh page what --storage-state holds, and what signing in stored.

/**
 * @typedef {{name: string, keyPath: string | string[], unique: boolean, multiEntry: boolean}} SavedIndex
 * @typedef {{name: string, keyPath: string | string[] | null, autoIncrement: boolean, indexes: SavedIndex[], records: unknown[][]}} SavedStore
 * @typedef {{name: string, version: number, stores: SavedStore[]}} SavedDatabase
 * @typedef {{local?: Record<string, string>, session?: Record<string, string>, databases?: SavedDatabase[], playwrightDatabases?: any[]}} Saved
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

/** By Playwright's names for them. */
const TYPED_ARRAYS = {
    i8: Int8Array,
    ui8: Uint8Array,
    ui8c: Uint8ClampedArray,
    i16: Int16Array,
    ui16: Uint16Array,
    i32: Int32Array,
    ui32: Uint32Array,
    f32: Float32Array,
    f64: Float64Array,
    bi64: BigInt64Array,
    bui64: BigUint64Array,
};

/** @type {(base64: string) => ArrayBuffer} */
const bytesOf = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)).buffer;

/**
 * Playwright writes a value that JSON has no form for as an object with one of these keys.
 * @type {Record<string, (data: any) => unknown>}
 */
const PLAYWRIGHT_SCALARS = {
    v: (name) => (name === 'undefined' ? undefined : name === 'null' ? null : Number(name)),
    d: (date) => new Date(date ?? NaN),
    bi: BigInt,
    r: ({ p, f }) => new RegExp(p, f),
    e: ({ n, m, s }) => Object.assign(new Error(m), { name: n, stack: s }),
    ta: ({ b, k }) => new (Reflect.get(TYPED_ARRAYS, k))(bytesOf(b)),
    ab: ({ b }) => bytesOf(b),
};

/**
 * Reads a key or value in Playwright's encoding. A container is `["a", ...items]`, or `["o", name, item, ...]`, with
 * "s" and "m" for sets and maps. Its older versions write `{a: items}` and `{o: [{k, v}]}`.
 * @param {any} encoded
 * @param {unknown[]} containers Those met so far, to which `{ref}` refers.
 * @returns {any}
 */
function decodePlaywright(encoded, containers = []) {
    if (encoded === null || typeof encoded !== 'object') return encoded;
    if ('ref' in encoded) return containers[encoded.ref - 1];
    if ('a' in encoded) return decodePlaywright(['a', ...encoded.a], containers);
    if ('o' in encoded)
        return decodePlaywright(['o', ...encoded.o.flatMap((/** @type {any} */ { k, v }) => [k, v])], containers);
    if (!Array.isArray(encoded)) {
        const [type] = Object.keys(encoded);
        return PLAYWRIGHT_SCALARS[type]?.(encoded[type]);
    }
    const [type, ...parts] = encoded;
    /** @type {any} */
    const container = type === 'a' ? [] : type === 's' ? new Set() : type === 'm' ? new Map() : {};
    containers.push(container);
    const items = parts.map((part) => decodePlaywright(part, containers));
    for (let i = 0; i < items.length; i++) {
        if (type === 'a') container.push(items[i]);
        else if (type === 's') container.add(items[i]);
        else if (type === 'm') container.set(items[i], items[++i]);
        else container[items[i]] = items[++i];
    }
    return container;
}

/** @type {(plain: unknown, encoded: unknown) => any} */
const readPlaywright = (plain, encoded) => (encoded === undefined ? plain : decodePlaywright(encoded));

/** @type {(record: any) => any[]} */
const pairOfPlaywright = (record) => [
    readPlaywright(record.key, record.keyEncoded),
    readPlaywright(record.value, record.valueEncoded),
];

/** @type {(storeOrIndex: any) => any} Playwright has a field of its own for a list. */
const keyPathOf = ({ keyPath, keyPathArray }) => keyPathArray ?? keyPath ?? null;

/**
 * Requests to open a database are served in order, so the page's own wait for this one.
 * @param {SavedDatabase} database
 * @param {(record: any) => any[]} read Gives the key and the value of a saved record.
 */
function seedDatabase({ name, version, stores }, read) {
    const request = indexedDB.open(name, version);
    request.onsuccess = () => request.result.close();
    request.onupgradeneeded = ({ oldVersion }) => {
        for (const saved of oldVersion === 0 ? stores : []) {
            const keyPath = keyPathOf(saved);
            const store = request.result.createObjectStore(saved.name, { keyPath, autoIncrement: saved.autoIncrement });
            for (const index of saved.indexes) store.createIndex(index.name, keyPathOf(index), index);
            for (const [key, value] of saved.records.map(read)) store.put(value, keyPath === null ? key : undefined);
        }
    };
}

/** @param {Record<string, Saved>} savedByOrigin */
export default function seedStorage(savedByOrigin) {
    const saved = savedByOrigin[location.origin];
    // After a reload or a redirect, the page keeps what it has stored or removed since.
    if (!saved || document.referrer.startsWith(`${location.origin}/`)) return;
    /** @type {(storage: Storage, items?: Record<string, string>) => void} */
    const fill = (storage, items) => {
        if (storage.length === 0) for (const [name, value] of Object.entries(items ?? {})) storage.setItem(name, value);
    };
    fill(localStorage, saved.local);
    fill(sessionStorage, saved.session);
    for (const database of saved.databases ?? []) seedDatabase(database, (record) => record.map(unpack));
    for (const database of saved.playwrightDatabases ?? []) seedDatabase(database, pairOfPlaywright);
}
