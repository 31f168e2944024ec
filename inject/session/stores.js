// Reads what a page has stored, in the form that storage.js puts back.
/** @import { SavedDatabase, SavedStore } from '../storage.js' */

const MAX_RECORDS = 1000;
const MAX_DATABASE_CHARS = 2000000;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answerOf = (request) =>
    new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });

/**
 * JSON for a value of IndexedDB. What JSON has no form for becomes [type, data], so an array does too.
 * @type {(value: unknown) => unknown}
 */
function pack(value) {
    if (typeof value === 'bigint') return ['BigInt', String(value)];
    if (value === undefined) return ['undefined'];
    if (value === null || typeof value !== 'object') return value;
    if (value instanceof Date) return ['Date', value.getTime()];
    if (value instanceof ArrayBuffer) return ['ArrayBuffer', [...new Uint8Array(value)]];
    if (ArrayBuffer.isView(value))
        return [value.constructor.name, [...new Uint8Array(value.buffer, value.byteOffset, value.byteLength)]];
    if (value instanceof Map || value instanceof Set || Array.isArray(value))
        return [value.constructor.name, [...value].map(pack)];
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, pack(item)]));
}

/** @type {(store: IDBObjectStore) => Promise<SavedStore>} */
async function readStore(store) {
    const indexes = [...store.indexNames].map((name) => {
        const { keyPath, unique, multiEntry } = store.index(name);
        return { name, keyPath, unique, multiEntry };
    });
    const [keys, values] = await Promise.all([
        answerOf(store.getAllKeys(null, MAX_RECORDS)),
        answerOf(store.getAll(null, MAX_RECORDS)),
    ]);
    const { name, keyPath, autoIncrement } = store;
    return { name, keyPath, autoIncrement, indexes, records: keys.map((key, i) => [pack(key), pack(values[i])]) };
}

/** @type {(name: string) => Promise<SavedDatabase | null>} */
async function readDatabase(name) {
    const database = await answerOf(indexedDB.open(name));
    try {
        const stores = await Promise.all(
            [...database.objectStoreNames].map((store) => readStore(database.transaction(store).objectStore(store))),
        );
        // So much is a cache, which the app fills again.
        return JSON.stringify(stores).length > MAX_DATABASE_CHARS ? null : { name, version: database.version, stores };
    } finally {
        database.close();
    }
}

export async function readStores() {
    const itemsOf = (/** @type {Storage} */ storage) => {
        const names = Object.keys(storage).sort();
        return Object.fromEntries(names.map((name) => [name, storage.getItem(name)]));
    };
    const databases = await Promise.all(
        (await indexedDB.databases()).map(({ name }) => readDatabase(name ?? '').catch(() => null)),
    );
    return { local: itemsOf(localStorage), session: itemsOf(sessionStorage), databases: databases.filter(Boolean) };
}
