// What signing in and out are called, and the controls that may be so called.
import { hasSize, isShown, openRoots } from '../collector/dom.js';

export const SIGN_IN = new RegExp(
    '(^|[^\\p{L}])((log|sign)[ -]?(in|on)|anmelden|einloggen|(se )?connecter|connexion|iniciar sesi[oó]n|acceder|entrar|' +
        'accedi|inloggen|aanmelden|logg?a? inn?|log ind|kirjaudu|zaloguj|přihlásit|giriş|войти|вход)(?!\\p{L})|登录|登入|ログイン|로그인',
    'iu',
);
export const SIGN_OUT =
    /(log|sign)[ -]?(out|off)\b|abmelden|déconne|cerrar sesi|uitloggen|wyloguj|выйти|退出|ログアウト|로그아웃/iu;
export const PRESSABLE =
    'a, button, summary, input[type=submit], input[type=button], input[type=image], [role=button], [role=link], [role=tab],' +
    '[role=menuitem], [onclick]';

/** @type {(selector: string) => HTMLElement[]} */
export const shownElements = (selector) =>
    openRoots(document)
        .flatMap((root) => [...root.querySelectorAll(selector)])
        .filter((element) => element instanceof HTMLElement)
        .filter((element) => isShown(element) && hasSize(element));
