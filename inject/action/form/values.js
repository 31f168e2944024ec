// Makes up a value that suits a field's type, label and constraints. It is plainly test data, and can be told from
// the other fields' in a request.
import { hashOf } from '../../text.js';
import { part, pattern } from '../../words.js';
import { captionOf } from './find.js';
/** @import { Field } from './find.js' */
import { birth, email, phone, postcode, quantity } from '../../../model/words.json';

const EMAIL = 'test@example.com';
const PASSWORD = 'Made-up-Test-42!';
const PHONE = '2025550123';
const WEB_ADDRESS = 'https://example.com/test';
const NUMBER = 7;
const MAX_CHARS = 300;
const DAY_MS = 86400000;
const DATE_FORMAT = /^(?=.*(yy|jj|aa))([dmyjta]{2,4}[-./ ]?){2,3}$/i;
const BIRTH = pattern(() => `bday|\\bdob\\b|${part(birth)}`);

/** @type {Record<string, string>} */
const BY_TYPE = { email: EMAIL, password: PASSWORD, tel: PHONE, url: WEB_ADDRESS };

/** @type {[() => string, string][]} The first that a field's hints match. */
const MEANINGS = [
    [() => part(email), EMAIL],
    [() => `\\btel\\b|${part(phone)}`, PHONE],
    [() => '\\burl\\b|web ?site|home ?page', WEB_ADDRESS],
    [() => part(postcode), '12345'],
    [() => 'cc number|card ?n', '4242424242424242'],
    [() => 'cc csc|\\bcv[cv]', '123'],
    [() => 'cc exp|expir', '12/39'],
    [() => '\\biban\\b', 'DE89370400440532013000'],
    [() => 'one time|\\botp\\b|\\bpin\\b', '123456'],
    [() => '\\bage\\b', '37'],
    [() => '\\byear\\b', '2020'],
    [() => `\\b${part(quantity)}\\b`, `${NUMBER}`],
    [() => 'user ?name|login|nick|slug|handle', 'testuser'],
    [() => 'given name|first ?name', 'Testfirst'],
    [() => 'family name|last ?name|surname', 'Testlast'],
    [() => 'street|address line', '12 Test Street'],
];
const BY_MEANING = MEANINGS.map(([source, value]) => ({ meaning: pattern(source), value }));

/** @type {(field: Field) => string} */
const hintsOf = (field) =>
    [captionOf(field), ...['autocomplete', 'name', 'id', 'inputmode'].map((name) => field.getAttribute(name) ?? '')]
        .join(' , ')
        .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
        .replace(/[-_]/g, ' ');

/** @type {(field: Field) => string} Letters, since a name may have no digits. */
const tagOf = (field) =>
    [...`${Math.abs(hashOf(field.getAttribute('name') || captionOf(field)))}000`.slice(0, 4)]
        .map((digit) => 'bdfgkmpqvz'[Number(digit)])
        .join('');

/** @type {(field: Field, wished: number) => number} The nearest that its limits and its step allow. */
function numberFor(field, wished) {
    const [min, max, step] = ['min', 'max', 'step'].map((name) =>
        parseFloat(field.getAttribute(name) ?? field.getAttribute(`aria-value${name}`) ?? ''),
    );
    const within = Math.min(Math.max(wished, isNaN(min) ? wished : min), isNaN(max) ? Infinity : max);
    const [base, stride] = [min || 0, step || 1];
    const stepped = base + Math.ceil((within - base) / stride) * stride;
    return Number((stepped > max ? stepped - stride : stepped).toFixed(6));
}

/** @type {(field: Field, place: number) => string} As in ISO 8601. A later field gets a later day, as a stay's end must. */
function dayFor(field, place) {
    if (BIRTH.test(hintsOf(field))) return '1990-10-10';
    return new Date(Date.UTC(new Date().getFullYear() + 1, 9, 10) + place * DAY_MS).toISOString().slice(0, 10);
}

/** @type {(field: Field, place: number) => string} For one of the browser's own pickers. */
export function pickedValueFor(field, place) {
    const day = dayFor(field, place);
    /** @type {Record<string, string>} */
    const byType = {
        date: day,
        'datetime-local': `${day}T12:00`,
        month: day.slice(0, 7),
        week: `${day.slice(0, 4)}-W41`,
        time: `${12 + (place % 10)}:00`,
    };
    const value = byType[field.type] ?? field.value;
    if (field.min && value < field.min) return field.min;
    return field.max && value > field.max ? field.max : value;
}

/** @type {(format: string, day: string) => string} */
const inFormat = (format, day) =>
    format.replace(/([yja])\1+|mm|dd|tt/gi, (token) => {
        if (/mm/i.test(token)) return day.slice(5, 7);
        return /dd|tt/i.test(token) ? day.slice(8) : day.slice(4 - token.length, 4);
    });

/** @type {(source: string, text: string) => boolean} The browser ignores a pattern that it cannot read. */
function fits(source, text) {
    try {
        return new RegExp(`^(?:${source})$`, 'v').test(text);
    } catch {
        return true;
    }
}

/** @type {(source: string) => string} A text for a simple pattern: of each choice the first, and of each count the least. */
function exampleOf(source) {
    const tokens = source.matchAll(/(\(\?:|\[(?:\\.|[^\]])*\]|\\.|.)(?:\{(\d+)[,\d]*\}|([?*+]))?/g);
    const groups = [''];
    for (const [, atom, least, sign] of tokens) {
        if (atom.startsWith('(')) groups.push('');
        if (/^[($^]/.test(atom)) continue;
        const one = () => [...'1Aa0123456789', ...atom].find((each) => fits(atom, each)) ?? ' ';
        const text = atom === ')' ? (groups.pop() ?? '').split('\n')[0] : atom === '|' ? '\n' : one();
        const count = Number(least ?? (sign === '?' || sign === '*' ? 0 : 1));
        groups.push(`${groups.pop() ?? ''}${text.repeat(Math.min(count, MAX_CHARS))}`.slice(0, MAX_CHARS));
    }
    return groups[0].split('\n')[0];
}

/** @type {(field: Field, place: number) => string} */
function wishFor(field, place) {
    if (BY_TYPE[field.type]) return BY_TYPE[field.type];
    if (!field.matches('input')) return `Test ${tagOf(field)} of this form`;
    if (DATE_FORMAT.test(field.placeholder)) return inFormat(field.placeholder, dayFor(field, place));
    const hints = hintsOf(field);
    const meant = BY_MEANING.find(({ meaning }) => meaning.test(hints))?.value;
    if (field.matches('[type=number i], [role=spinbutton]')) return `${numberFor(field, Number(meant) || NUMBER)}`;
    if (meant) return meant;
    if (/\bdate\b/i.test(hints) || BIRTH.test(hints)) return dayFor(field, place);
    return /numeric|decimal/.test(field.inputMode) ? `${NUMBER}` : `Test ${tagOf(field)}`;
}

/** @type {(field: Field, place: number) => string} What to type. `place` counts the form's fields. */
export function valueFor(field, place) {
    const least = Math.min(field.minLength ?? 0, MAX_CHARS);
    const sized = (/** @type {string} */ text) =>
        text
            .padStart(least, /^\d+$/.test(text) ? '1' : 'x')
            .slice(0, field.maxLength > 0 ? field.maxLength : MAX_CHARS);
    const wish = sized(wishFor(field, place));
    if (!field.pattern || fits(field.pattern, wish)) return wish;
    const joined = wish.replace(/[^\p{L}\p{N}]/gu, '');
    const others = [joined, joined.toLowerCase(), joined.toUpperCase(), exampleOf(field.pattern), field.placeholder];
    return others.map(sized).find((text) => text && fits(field.pattern, text)) ?? wish;
}
