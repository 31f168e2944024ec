#include "browser/traffic/words.h"

#include "model/text.h"

#include <glib.h>
#include <string.h>

#define MAX_COMMAND_WORDS 5
#define MAX_UNSPACED_COMMAND_CHARS 12
/* After a verb, these make an order of what might be a title. */
#define OBJECT "^ (my|me|this|that|these|it|the|all|to|as|from|now|here)( |$)"

/* clang-format off */
static const struct {
    ScMeaning meaning;
    const char *english;
    /* German, Dutch and Nordic; French, Spanish, Portuguese and Italian; Polish, Czech, Turkish, Russian,
     * Ukrainian and Indonesian. */
    const char *others;
    /* Chinese, Japanese, Korean, Arabic and Hindi, which may join a verb to its neighbours. */
    const char *joined;
} lists[] = {
    {SC_MEANS_DESTROY,
     "delete|remove|erase|destroy|purge|wipe|trash(can)?|unpublish|unsubscribe|uninstall|deactivate|revoke|"
     "terminate|(cancel|close|end) (my |your |the |this )?(account|subscription|membership|order|plan|booking|"
     "session)",
     "l(ö|oe?)schen|entfernen|k(ü|ue)ndigen|verwijder(en)?|radera|ta bort|slett?|fjern|poista|"
     "supprimer|effacer|retirer|eliminar?|borrar|quitar|excluir|apagar|remover|cancella|rimuovi|"
     "usu[ńn]|smazat|odstranit|sil|kald[ıi]r|удалить|видалити|hapus",
     "删除|刪除|移除|削除|退会|삭제|حذف|हटाएं|🗑"},
    {SC_MEANS_PAY,
     "pay|purchase|buy|(place|confirm|complete|submit) (my |your |the )?order|order now|donate",
     "(be)?zahlen|kaufen|bestellen|betalen|kopen|betala?|köp|køb|kjøp|maksa|osta|"
     "payer|acheter|commander|pagar?e?|comprar?|acquista|"
     "zapłać|kup|zaplatit|koupit|öde|satın al|оплатить|купить|оплатити|купити|bayar|beli",
     "支付|付款|购买|購買|支払|購入|注文|결제|구매|ادفع|دفع|شراء|भुगतान"},
    {SC_MEANS_CHECKOUT, "paypal|payment|check ?out", "kasse|afrekenen|paiement", "结[账算]"},
    {SC_MEANS_SIGN_OUT,
     "(log|sign)(ged)? ?(me )?(out|off)|disconnect",
     "abmelden|ausloggen|uitloggen|afmelden|logg?a? u[td]|kirjaudu ulos|"
     "d[ée]connexion|d[ée]connecter|cerrar (la )?sesi[óo]n|salir|desconectar|sair|(terminar|encerrar) sess[ãa]o|"
     "esci|disconnetti|wyloguj|odhlásit|çıkış|выйти|выход|вийти|keluar",
     "退出|登出|注销|ログアウト|サインアウト|로그아웃|خروج|लॉग आउट"},
    {SC_MEANS_CHANGE,
     "add( \\S+){1,8} to (my |the |your )?(cart|basket|bag|wish ?list|favou?rites)|"
     "(un)?(approve|archive|assign|ban|block|bookmark|favou?rite|flag|follow|hide|like|lock|mark|mute|pin|star|"
     "suspend|watch)|(up|down)?vote|(up|down)grade|re(activate|boot|deem|fund|generate|ject|new|open|run|send|set|"
     "solve|start|store|sume|try|vert)|accept|activate|add|apply|cancel|claim|clear|clone|close|complete|confirm|"
     "decline|demote|deny|deploy|disable|discard|dismiss|duplicate|empty|enable|impersonate|install|join|kill|"
     "leave|merge|move|pause|promote|publish|rotate|save|send|stop|submit|subscribe|sync|toggle|unlink|update|void",
     "hinzuf(ü|ue)gen|speichern|genehmigen|freigeben|ablehnen|annehmen|archivieren|stornieren|schlie(ß|ss)en|"
     "best(ä|ae)tigen|(de)?aktivieren|zur(ü|ue)cksetzen|(ent)?sperren|abonnieren|abbestellen|(ent)?folgen|senden|"
     "ver(ö|oe)ffentlichen|erstatten|toevoegen|opslaan|goedkeuren|afwijzen|archiveren|annuleren|opzeggen|sluiten|"
     "bevestigen|lägg till|tilføj|legg til|spara|lagre|godkänn|godkend|godkjenn|arkivera?|avbryt|annuller|stäng|"
     "lisää|tallenna|hyväksy|hylkää|peruuta|arkistoi|sulje|"
     "ajouter|enregistrer|approuver|valider|accepter|refuser|rejeter|archiver|annuler|r[ée]silier|fermer|"
     "confirmer|(d[ée]s)?activer|r[ée]initialiser|(d[ée]s)?abonner|envoyer|publier|rembourser|"
     "a[ñn]adir|agregar|guardar|aprobar|aceptar|rechazar|archivar|cancelar|cerrar|confirmar|(des)?ac?tivar|"
     "bloquear|enviar|publicar|reembolsar|darse de baja|adicionar|salvar|aprovar|aceitar|rejeitar|arquivar|"
     "fechar|encerrar|aggiungi|salva|approva|accetta|rifiuta|archivia|annulla|chiudi|conferma|(dis)?attiva|invia|"
     "dodaj|zapisz|zatwierd[źz]|odrzu[ćc]|(za)?archiwizuj|anuluj|zamknij|wyślij|p[řr]idat|ulo[žz]it|schv[áa]lit|"
     "zam[íi]tnout|archivovat|zru[šs]it|zav[řr][íi]t|ekle|kaydet|onayla|reddet|ar[şs]ivle|iptal( et)?|kapat|"
     "добавить|сохранить|одобрить|подтвердить|отклонить|архивировать|отменить|закрыть|отправить|(от|под)писаться|"
     "додати|зберегти|схвалити|підтвердити|відхилити|скасувати|закрити|надіслати|"
     "tambah(kan)?|simpan|setujui|tolak|arsipkan|batalkan|tutup|kirim",
     "添加|加入|保存|批准|拒绝|归档|取消|关闭|确认|提交|退订|退款|追加|承認|却下|アーカイブ|キャンセル|解除|解約|送信|"
     "추가|저장|승인|거절|보관|취소|해지|إضافة|حفظ|موافقة|رفض|إلغاء|أرشفة|जोड़ें|सहेजें|स्वीकृत|रद्द"},
    {SC_MEANS_CREATE,
     "new|create|compose",
     "neue?[rs]?|erstellen|anlegen|nieuwe?|aanmaken|nytt?|skapa|opret|uusi|nouve(au|lle)|cr[ée]er|nuev[oa]|crear?|"
     "nov[oa]|criar|nuov[oa]|now[ya]|utw[óo]rz|nov[ýy]|yeni|olu[şs]tur|создать|створити|baru|buat",
     "新建|创建|新規|作成|만들기|إنشاء|बनाएं"},
    {SC_MEANS_EDIT,
     "edit",
     "bearbeiten|bewerken|redigera?|muokkaa|modifier|editar|modifica|edytuj|upravit|d[üu]zenle|редактировать",
     "编辑|編集|편집|تعديل"},
};
/* clang-format on */

enum {
    ENGLISH = 1,
    OTHERS,
    JOINED
};

static const GRegex *expression_of(size_t list)
{
    static GRegex *compiled[G_N_ELEMENTS(lists)];
    if (compiled[list] == NULL) {
        g_autofree char *pattern =
            g_strdup_printf("(?<![^ ])(?:(?<english>%s)|(?<others>%s))(?![^ ])|(?<joined>%s)",
                            lists[list].english, lists[list].others, lists[list].joined);
        compiled[list] = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_NO_AUTO_CAPTURE, 0, NULL);
    }
    return compiled[list];
}

/* Its words with one space between them. deleteItem and sign-out are two. */
static char *words_of(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *words = g_string_new(NULL);
    gunichar last = ' ';
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (!g_unichar_isalpha(letter) && !g_unichar_ismark(letter) && !g_str_has_prefix(at, "🗑"))
            letter = ' ';
        if (g_unichar_isupper(letter) && g_unichar_islower(last))
            g_string_append_c(words, ' ');
        if (letter != ' ' || last != ' ')
            g_string_append_unichar(words, letter);
        last = letter;
    }
    return g_strchomp(g_string_free(words, FALSE));
}

static unsigned count_spaces(const char *start, const char *end)
{
    unsigned count = 0;
    for (const char *at = start; at < end; at++)
        count += *at == ' ';
    return count;
}

static bool stands(const char *words, const GMatchInfo *match, ScWordPlace place)
{
    int start = 0;
    int end = 0;
    g_match_info_fetch_pos(match, 0, &start, &end);
    int language = g_match_info_get_match_count(match) - 1;
    if (place == SC_WORD_ANYWHERE || language == JOINED)
        return place == SC_WORD_ANYWHERE || g_utf8_strlen(words, -1) <= MAX_UNSPACED_COMMAND_CHARS;

    unsigned before = count_spaces(words, words + start);
    unsigned after = count_spaces(words + end, words + strlen(words));
    if (place == SC_WORD_NAME || place == SC_WORD_ALONE)
        return before + after <= (place == SC_WORD_NAME ? 1 : 0);
    if (place == SC_WORD_COMMAND && before + after >= MAX_COMMAND_WORDS)
        return false;
    if (language == OTHERS)
        return before == 0 || after == 0 || (before == 1 && place == SC_WORD_COMMAND);
    return before == 0 && (place == SC_WORD_FIRST || after <= 1 || sc_text_matches(words + end, OBJECT));
}

bool sc_words_say(const char *text, unsigned meanings, ScWordPlace place)
{
    g_autofree char *words = words_of(text != NULL ? text : "");
    for (size_t i = 0; i < G_N_ELEMENTS(lists) && *words != '\0'; i++) {
        if (!(lists[i].meaning & meanings))
            continue;
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(expression_of(i), words, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            if (stands(words, match, place))
                return true;
        }
    }
    return false;
}
