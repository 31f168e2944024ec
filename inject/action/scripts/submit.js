// Fills in a form and sends it, through its steps. Pressing its button while it is empty is an ordinary press.
import { scheduledWork } from '../../collector/ask_hook.js';
import { sleep } from '../../collector/motion.js';
import { isBarred, isDisabled, isWithin } from '../../element.js';
import { pattern, word } from '../../words.js';
import { takeSnapshot } from '../changes.js';
import { describeForGuard, layerOf, titleOf } from '../controls.js';
import { currentOf, entryFor, fill } from '../form/fill.js';
import {
    buttonOf,
    captionOf,
    findButtons,
    findFields,
    findForms,
    isBlank,
    kindOf,
    likeliestOf,
    speaksOfSending,
} from '../form/find.js';
import { MAX_NOTED_FIELDS, markedAmong, watchForRefusal } from '../form/refusal.js';
import { notes } from '../target.js';
import { click, findInSight, focusedElement, settle } from './inputs.js';
/** @import { Context, Input, Inputs, Script } from '../script.js' */
/** @import { Entry } from '../form/fill.js' */
/** @import { Field, Form } from '../form/find.js' */
import { agree, close as closeWords, goBack, postpone, undo } from '../../../model/words.json';

// Three steps, and a confirmation or a second try.
const MAX_PRESSES = 4;
const MAX_FILLED_FIELDS = 40;
// A save that can be undone is sent when its notice goes. hook/work.js knows of timers up to five seconds.
const MAX_DELAY_MS = 6000;
const PATIENT_MS = 1500;
const POLL_MS = 100;
const CAPTCHAS = '[data-sitekey], [class*=captcha i], [class*=turnstile i], iframe[src*=captcha i], altcha-widget';
const AGREES = pattern(() => word(agree));
const UNDOES = pattern(() => word(undo));
const RETREATS = pattern(() => word(closeWords, postpone, goBack, undo));

/** @type {(field: Field) => boolean} */
const isRequired = (field) => field.matches('[required], [aria-required=true]');

/** @type {(field: Field) => boolean} */
const isRadio = (field) => field.matches('[type=radio i], [role=radio]');

/** @type {(field: Field) => unknown} Equal for the buttons of a radio group. */
const groupOf = (field) => (isRadio(field) && (field.name || field.closest('[role=radiogroup]'))) || field;

/** @type {(element: Element) => string} Stays the same when a framework draws the element anew. */
const keyOf = (element) => element.getAttribute('name') || captionOf(/** @type {Field} */ (element));

/** @type {(fields: Field[]) => string[]} Their names, and the page's texts. A snapshot's other entries start with a line break. */
const textsAround = (fields) =>
    [
        ...fields.flatMap((field) => [captionOf(field), field.getAttribute('name') ?? '']),
        ...takeSnapshot().keys(),
    ].filter((text) => /^\S/.test(text));

/** One form's way from its first field to its last press. */
class Submission {
    /**
     * @param {Context} context
     * @param {Field[]} fields Of its first step.
     */
    constructor(context, fields) {
        this.context = context;
        /** @type {Map<string, Entry>} */
        this.entries = new Map();
        /** @type {Set<Entry>} */
        this.tried = new Set();
        /** The steps whose button has been pressed. */
        this.pressed = new Set();
        /** What the page showed at first, and what only later steps have. */
        this.firstTexts = new Set(textsAround(fields));
        this.laterTexts = new Set();
        /** An ScFormResult. */
        this.result = { isPressed: false, isAnswered: false, isRefused: false, isFinished: false };
    }

    /** @type {(fields: Field[]) => [Field, Entry][]} */
    withEntries(fields) {
        const keys = fields.map(keyOf);
        return fields.map((field, i) => {
            const key = `${keys[i]} ${keys.slice(0, i).filter((each) => each === keys[i]).length}`;
            const entry = this.entries.get(key) ?? entryFor(field);
            this.entries.set(key, entry);
            return [field, entry];
        });
    }

    /**
     * A form that arrives filled has one field changed. The other blank fields, and boxes that need not be ticked,
     * wait until it is refused.
     * @type {(fields: Field[], isRetry: boolean) => [Field, Entry][]}
     */
    toFill(fields, isRetry) {
        const all = this.withEntries(fields);
        const typed = all.filter(([field]) => kindOf(field) === 'text' && !field.readOnly);
        const given = typed.filter(([, entry]) => entry.was !== 0);
        const isFilled = given.length * 2 >= typed.length && given.length > 0;
        const [changed] = (isFilled && (given.find(([field]) => field.type === 'text') ?? given[0])) || [];
        const groups = new Set(fields.filter((field) => !isBlank(field)).map(groupOf));
        const isWanted = (/** @type {Field} */ field) => {
            if (isRetry || isRequired(field)) return true;
            return kindOf(field) === 'toggle' && !isRadio(field) ? AGREES.test(captionOf(field)) : !isFilled;
        };
        const isFirst = (/** @type {Field} */ field) => !groups.has(groupOf(field)) && groups.add(groupOf(field));
        return all.filter(
            ([field, entry]) => !this.tried.has(entry) && (field === changed || (isWanted(field) && isFirst(field))),
        );
    }

    /** @type {(scope: Element, isRetry: boolean) => Inputs} A choice may bring more fields. */
    async *fillIn(scope, isRetry) {
        const { context, tried } = this;
        for (let todo; (todo = this.toFill(fieldsIn(scope), isRetry)).length > 0; yield* settle()) {
            for (const [listed, entry] of todo) {
                const field = currentOf(listed, entry);
                const hasRoom = tried.size < MAX_FILLED_FIELDS || isRequired(listed);
                tried.add(entry);
                const isOpen = field && hasRoom && !context.isLate && !isBarred(field, context.barred);
                entry.isLeft = !(isOpen && (yield* fill(field, entry, context, tried.size)));
            }
            if (context.isLate) return;
        }
    }

    /** @type {(form: Form, markedAtFirst: Field[]) => AsyncGenerator<Input, boolean>} Gives whether it could. */
    async *press({ fields, button }, markedAtFirst) {
        const last = fields.filter((field) => field.isConnected && field.matches('input') && kindOf(field) === 'text');
        if (!button) last.at(-1)?.focus();
        const before = takeSnapshot();
        const isRefused = watchForRefusal(fields, markedAtFirst);
        yield { form: fields.some((field) => field.type === 'password') ? 'password' : 'sent' };
        if (!button && last.length > 0) yield { key: 'Enter', control: describeForGuard(last[0]) };
        else if (!button || !(yield* click(button, this.context))) return false;
        yield* settle();
        const now = takeSnapshot();
        const isAnswered = [...now.keys()].some((what) => !before.has(what)) || now.size < before.size;
        Object.assign(this.result, { isPressed: true, isRefused: isRefused() });
        this.result.isAnswered ||= isAnswered;
        return true;
    }

    /** @type {(form: Form) => boolean} */
    isNew({ fields, button }) {
        return !this.pressed.has(stepOf({ fields, button }));
    }

    /**
     * More fields, a confirmation, or the same form with another button.
     * @type {(form: Form, earlier: Set<Element>) => Form | undefined}
     */
    stepAfter({ scope }, earlier) {
        if (offersUndo(earlier)) return undefined;
        const hasNewField = (/** @type {Form} */ { fields }) => fields.some((field) => !earlier.has(field));
        const further = findForms().find((form) => form.button && hasNewField(form) && this.isNew(form));
        if (further) return further;
        const buttons = findButtons().filter((button) => !RETREATS.test(titleOf(button)));
        const fresh = buttons.filter(
            (button) => !earlier.has(button) && !button.closest('[role=alert], [role=status]'),
        );
        const near = fresh.filter((button) => layerOf(button) || isWithin(button, scope));
        // The form may have led to a list, whose pager also says "Next".
        const goesOn = (/** @type {Element} */ button) =>
            speaksOfSending(button) && !isDisabled(button, 'styled') && !button.closest('nav, [role=navigation]');
        const confirms = likeliestOf(near) ?? near.at(-1) ?? fresh.find(goesOn);
        const steps = [
            { scope: (confirms && layerOf(confirms)) ?? scope, fields: [], button: confirms },
            { scope, fields: fieldsIn(scope), button: buttonOf(scope, buttons) },
        ];
        return steps.find((step) => step.button && this.isNew(step));
    }

    /** @type {(writes: number, timers: number, earlier: Set<Element>) => Inputs} All as they were before the press. */
    async *awaitWrite(writes, timers, earlier) {
        const { context } = this;
        const start = performance.now();
        const isComing = () => {
            const waited = performance.now() - start;
            if (context.writes > writes && !context.isPatient) return false;
            const isDelayed = scheduledWork().long > timers || offersUndo(earlier);
            return waited < (isDelayed ? MAX_DELAY_MS : context.isPatient ? PATIENT_MS : 0);
        };
        if (!isComing()) return;
        while (isComing() && !context.isLate) {
            await sleep(POLL_MS);
            yield { waits: true };
        }
        yield* settle();
    }

    /** @type {(form: Form, isRetry: boolean) => AsyncGenerator<Input, Form>} Gives the form as it is once it has been filled in. */
    async *prepare(form, isRetry) {
        const { scope } = form;
        yield* this.fillIn(scope, isRetry);
        // Many forms check a field when it is left, and only then enable their button.
        if (form.button) /** @type {HTMLElement | null} */ (focusedElement())?.blur();
        yield* settle();
        const button = form.button?.isConnected ? form.button : form.button && buttonOf(scope, findButtons());
        const filled = { scope, fields: fieldsIn(scope), button: button ?? form.button };
        return button && isDisabled(button, 'styled') && !isRetry ? yield* this.prepare(filled, true) : filled;
    }

    /** @type {(first: Form) => AsyncGenerator<Input, boolean>} Gives whether nothing was left to try. */
    async *run(first) {
        const { context, result } = this;
        const markedAtFirst = markedAmong(first.fields);
        let step = first;
        for (let presses = 0, isRetry = false; presses < MAX_PRESSES; presses++) {
            /** @type {Form} */
            const form = yield* this.prepare(step, isRetry);
            const earlier = new Set([...findFields(), ...findButtons()]);
            const [writes, timers] = [context.writes, scheduledWork().long];
            for (const text of presses > 0 && !isRetry ? textsAround(form.fields) : [])
                if (!this.firstTexts.has(text)) this.laterTexts.add(text);
            this.pressed.add(stepOf(step)).add(stepOf(form));
            if (!(yield* this.press(form, markedAtFirst)))
                return Boolean(form.button && isDisabled(form.button, 'styled'));
            if (!result.isRefused && !this.stepAfter(form, earlier)) yield* this.awaitWrite(writes, timers, earlier);
            const next = this.stepAfter(form, earlier);
            // What follows a write that was held back is the page's answer to its failure.
            if (context.writes > writes) return !next;
            if (context.isLate) return !next && scheduledWork().long <= timers && !context.isPatient;
            /** @type {boolean} */
            const isCleared = form.fields.every((field) => kindOf(field) !== 'text' || isBlank(field));
            isRetry =
                !next && !isCleared && this.toFill(fieldsIn(form.scope), true).length > 0 && !context.isInterrupted;
            if (!next && !isRetry) return !offersUndo(earlier);
            step = next ?? form;
        }
        return false;
    }
}

/** @type {(earlier: Set<Element>) => boolean} In a notice, since a dialog's "Cancel" is the same word in French. */
const offersUndo = (earlier) =>
    findButtons().some(
        (each) => !earlier.has(each) && UNDOES.test(titleOf(each)) && !each.closest('dialog, [role*=dialog], form'),
    );

/** @type {(scope: Element) => Field[]} */
const fieldsIn = (scope) => findFields().filter((field) => field.form === scope || isWithin(field, scope));

/** @type {(step: Omit<Form, 'scope'>) => string} */
const stepOf = ({ fields, button }) => [button && titleOf(button), ...fields.map(keyOf)].join('\n');

/** @type {Script} */
export async function* submit(context) {
    const { element, barred } = context;
    const form = findForms().find(({ fields, button }) => [button, ...fields].includes(element));
    if (!form || (form.button && isBarred(form.button, barred))) {
        notes.outcome.fieldsLeft = 1;
        return;
    }
    const submission = new Submission(context, form.fields);
    yield { form: 'filled' };
    const isFinished = yield* submission.run(form);
    const fields = [...submission.entries.values()];
    // It may be what keeps the form from being sent.
    if (findInSight(CAPTCHAS).length > 0) fields.unshift({ name: '', label: 'CAPTCHA', was: 0, isLeft: true });
    notes.outcome.fieldsLeft = fields.filter(({ isLeft }) => isLeft).length;
    const laterTexts = [...submission.laterTexts].slice(0, MAX_NOTED_FIELDS);
    notes.outcome.form = { ...submission.result, isFinished, laterTexts, fields: fields.slice(0, MAX_NOTED_FIELDS) };
}
