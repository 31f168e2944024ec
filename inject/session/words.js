// What signing in and out are called, and the controls that may be so called.
import { controlsOfKind } from '../element/role.js';
import { queryAll } from '../element/tree.js';
import { isVisible } from '../element/visibility.js';

export const SIGN_IN = new RegExp(
    '(^|[^\\p{L}])((log|sign)[ -]?(in|on)|anmelden|einloggen|(se )?connecter|connexion|iniciar sesi[oó]n|acceder|entrar|' +
        'accedi|inloggen|aanmelden|logg?a? inn?|log ind|kirjaudu|zaloguj|přihlásit|giriş|войти|вход)(?!\\p{L})|登录|登入|ログイン|로그인',
    'iu',
);
export const SIGN_OUT =
    /(log|sign)[ -]?(out|off)\b|abmelden|déconne|cerrar sesi|uitloggen|wyloguj|выйти|退出|ログアウト|로그아웃/iu;
export const CLICKABLE = `a, [onclick], ${controlsOfKind('link', 'button', 'opener')}`;

/** @type {(selector: string) => HTMLElement[]} */
export const shownElements = (selector) =>
    queryAll(document, selector)
        .filter((element) => element instanceof HTMLElement)
        .filter(isVisible);
