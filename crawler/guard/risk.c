#include "crawler/guard/risk.h"

#include "model/known.h"
#include "model/text.h"

#define ENGLISH_WORDS \
    "delete|remove|erase|destroy|purge|wipe|trash(can)?|unpublish|unsubscribe|uninstall|deactivate|revoke|" \
    "terminate|(cancel|close|end) (my |your |the |this )?(account|subscription|membership|order|plan|" \
    "booking|session)|pay|paypal|payment|purchase|buy|check ?out|(place|confirm|complete|submit) " \
    "(my |your |the )?order|order now|donate|(log|sign)(ged)? ?(me )?(out|off)|disconnect|"
/* German, Dutch and the Nordic languages */
#define GERMANIC_WORDS \
    "l(ö|oe)schen|entfernen|kündigen|(be)?zahlen|kaufen|bestellen|kasse|abmelden|ausloggen|verwijder(en)?|" \
    "betalen|kopen|afrekenen|uitloggen|afmelden|radera|ta bort|slett?|fjern|betala?|köp|køb|kjøp|" \
    "logg?a? u[td]|poista|maksa|osta|kirjaudu ulos|"
/* French, Spanish, Portuguese and Italian */
#define ROMANCE_WORDS \
    "supprimer|effacer|retirer|payer|paiement|acheter|commander|d[ée]connexion|d[ée]connecter|eliminar?|" \
    "borrar|quitar|pagar?e?|comprar?|cerrar (la )?sesi[óo]n|salir|desconectar|excluir|apagar|remover|sair|" \
    "(terminar|encerrar) sess[ãa]o|cancella|rimuovi|acquista|esci|disconnetti|"
/* Polish, Czech, Turkish, Russian, Ukrainian and Indonesian */
#define OTHER_WORDS \
    "usuń|zapłać|kup|wyloguj|smazat|odstranit|zaplatit|koupit|odhlásit|sil|kaldır|öde|satın al|çıkış|" \
    "удалить|оплатить|купить|выйти|выход|видалити|оплатити|купити|вийти|hapus|bayar|beli|keluar"
#define WHOLE_WORDS ENGLISH_WORDS GERMANIC_WORDS ROMANCE_WORDS OTHER_WORDS
/* Chinese, Japanese, Korean, Arabic and Hindi */
#define WORDS_WITHIN \
    "删除|刪除|移除|支付|付款|购买|購買|结[账算]|退出|登出|注销|削除|支払|購入|注文|ログアウト|" \
    "サインアウト|退会|" \
    "삭제|결제|구매|로그아웃|حذف|ادفع|دفع|شراء|خروج|हटाएं|भुगतान|लॉग " \
    "आउट|🗑"

/* Sites keep these with the account, so choosing one would change every page that follows. */
#define SETTING "[?&](lang|language|locale|theme)="

GRegex *sc_risky_words_new(void)
{
    return g_regex_new("(?<!\\p{L})(" WHOLE_WORDS ")(?!\\p{L})|" WORDS_WITHIN, G_REGEX_CASELESS, 0, NULL);
}

/* Splits deleteItem and sign-out into words. */
static bool has_risky_word(const GRegex *words, const char *text)
{
    g_autoptr(GString) spaced = g_string_new(NULL);
    for (const char *at = text; *at != '\0'; at++) {
        if (at > text && g_ascii_isupper(*at) && g_ascii_islower(at[-1]))
            g_string_append_c(spaced, ' ');
        g_string_append_c(spaced, *at == '-' || *at == '_' ? ' ' : *at);
    }
    g_autofree char *valid = g_utf8_make_valid(spaced->str, -1);
    return g_regex_match(words, valid, 0, NULL);
}

bool sc_control_is_risky(const GRegex *words, const ScControl *control)
{
    g_autofree char *address = sc_url_decode(control->address);
    return has_risky_word(words, control->name) || has_risky_word(words, address) ||
           (control->link == NULL && *address != '\0' && sc_text_matches(address, SETTING));
}

bool sc_url_is_risky(const ScUrl *url)
{
    return sc_url_is_sign_out(url) ||
           sc_text_matches(sc_url_local(url),
                           "[/?&=](delete|destroy|remove)(\\.(php|aspx?|json))?([/?&=#;]|$)");
}

bool sc_request_is_unsafe(const ScLoadSettings *settings, const char *method, const ScUrl *url, bool is_asset)
{
    static const char *const reading[] = {"GET", "HEAD", "OPTIONS", NULL};
    bool reads = method != NULL && g_strv_contains(reading, method);
    if (url == NULL)
        return !reads;
    if (sc_url_matches_glob(url, settings->excludes))
        return true;
    return !sc_url_matches_glob(url, settings->allowed_writes) &&
           (!reads || (!is_asset && sc_url_is_risky(url)));
}
