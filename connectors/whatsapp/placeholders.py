"""What a phone writes into an export by itself, in English, Italian, Spanish, German, French and Portuguese."""

import re
import unicodedata
from dataclasses import dataclass

from connectors.whatsapp.headers import DIRECTION_MARKS, Header, unmarked

_MARK = "\u200e"
"""iOS puts this before the words that are its own."""

_PICTURE = "image|immagine|imagen|imagem|bild|v[ií]d[eé]o|gif|sticker|autocollant|figurinha|adesivo|documento?|dokument"
# A voice note has words, and Android does not say which kind of media it left out.
_MAY_HAVE_WORDS = (
    "[aá]udio|media|medien|médias|multimedia|mídia|arquivo de mídia|multimédia|ficheiro|archivo|fichier|video note"
    "|voice message|contact card|scheda contatto|tarjeta de contacto|kontaktkarte|fiche contact|cartão d[eo] contato"
)
_LEFT_OUT = "omitted|omess[aoi]|omitid[ao]|weggelassen|ausgeschlossen|omise?|absente?|retiré|ocult(?:ad)?[ao]"
_OMITTED = re.compile(rf"<?(?:(?P<picture>{_PICTURE})|{_MAY_HAVE_WORDS}) (?:{_LEFT_OUT}|não revelado)\.?>?\.?", re.I)
_ATTACHED = re.compile(
    r"(?:.{1,255} • .{1,30} )?< ?(?:attached|allegato|adjunto|anhang|pièce jointe|anexado|anexo)"
    r" ?: (?P<ios>.{1,255}?) ?>"
    r"|(?P<android>.{1,255}\.\w{1,5}) \((?:file attached|file allegato|archivo adjunto|datei angehängt|fichier joint"
    r"|arquivo anexado|ficheiro anexado)\)",
    re.I,
)
_SOUND_OR_CARD = (".opus", ".ogg", ".m4a", ".mp3", ".aac", ".amr", ".wav", ".vcf")
_DECORATION = re.compile(r"\b(?:gif|sticker|autocollant|figurinha|adesivo|STK)\b", re.I)
_DOCUMENT = re.compile(r".{1,255}\.\w{2,5}(?: • .{1,30})?")
_GONE = re.compile(
    "(?:this message was deleted|you deleted this message|waiting for this message"
    "|questo messaggio è stato eliminato|hai eliminato questo messaggio|in attesa del messaggio"
    "|se eliminó este mensaje|este mensaje fue eliminado|eliminaste este mensaje|esperando (?:el|este) mensaje"
    "|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|warte auf diese nachricht"
    "|ce message a été supprimé|vous avez supprimé ce message|en attente de ce message"
    "|mensagem apagada|esta mensagem foi (?:apagada|eliminada)|(?:você )?apagou esta mensagem|aguardando mensagem"
    r"|null)\.?",
    re.I,
)
_EDITED = re.compile(
    "<(?:this message was edited|questo messaggio è stato modificato|se editó este mensaje"
    r"|diese nachricht wurde bearbeitet|ce message a été modifié|mensagem editada|esta mensagem foi editada)\.?>\.?$",
    re.I,
)
_MISSED_CALL = re.compile(
    "missed (?:voice|video) call|(?:chiamata vocale|videochiamata) persa|(?:video)?llamada (?:de voz )?perdida"
    "|verpasster (?:sprach|video)anruf|appel (?:vocal|vidéo) manqué|(?:chamada|ligação) de (?:voz|vídeo) perdida",
    re.I,
)
_NOTICE = re.compile(
    "end-to-end|extremo a extremo|ende-zu-ende|de bout en bout|ponta a ponta|ponto a ponto"
    "|security code|codice di sicurezza|código de seguridad|sicherheitsnummer|code de sécurité|código de segurança"
    "|learn more|saperne di più|más información|mehr (?:zu )?erfahren|en savoir plus|(?:saiba|saber) mais"
    "|disappearing messages|messaggi effimeri|mensajes temporales|selbstlöschende|messages éphémères|mensagens tempor"
    "|this contact|questo contatto|este contacto|diesen kontakt|ce contact|es[st]e contato"
    "|business account|account business|cuenta de empresa|unternehmenskonto|compte professionnel|conta comercial"
    "|changed their phone number|cambiato (?:il suo )?numero|cambió su número|nummer gewechselt|changé de numéro"
    "|is a contact|è (?:un contatto|tra i tuoi contatti)|es un contacto|ist ein kontakt|est un contact|é um contato",
    re.I,
)


@dataclass(frozen=True)
class Words:
    text: str
    answered: bool = True
    edited: bool = False
    has_file: bool = False


def is_notice(text: str) -> bool:
    """Whether a line without an author has the wording of a common system line."""
    return bool(_NOTICE.search(text))


def words_of(written: str, header: Header) -> Words | None:
    """What the author wrote, without the phone's placeholders. None for a system line under an author's name."""
    text, edited = _EDITED.subn("", _trimmed(unicodedata.normalize("NFC", written)))
    text = _trimmed(text)
    if not text or _GONE.fullmatch(_plain(text)):
        return Words("", answered=False)
    first, _, below = text.partition("\n")
    above, _, last = text.rpartition(_MARK)
    # Android puts a caption below the placeholder, and iOS before it.
    for label, caption in ((first, below), (last, above)) if _MARK in text else ((first, below),):
        if (whole := _is_whole(_plain(label))) is not None:
            caption = _trimmed(caption)
            if _is_file_name(_plain(caption), _plain(label)):
                caption = ""
            return Words(caption, whole or bool(caption), bool(edited), has_file=not _DECORATION.search(label))
    if not (header.bracketed and written.startswith(_MARK)):
        return None if _MISSED_CALL.fullmatch(text) else Words(text, edited=bool(edited))
    # A poll or a place is marked like a system line, and may hold what the agent made up.
    if below or "://" in text:
        return Words(unmarked(text), edited=bool(edited))
    return Words("", answered=False) if header.media and not is_notice(text) else None


def _is_whole(label: str) -> bool | None:
    """Whether the media that a placeholder stands for hides no words. None if `label` is no placeholder."""
    if omitted := _OMITTED.fullmatch(label):
        return bool(omitted["picture"])
    if len(label) < 600 and (attached := _ATTACHED.fullmatch(label)):
        return not (attached["ios"] or attached["android"]).lower().endswith(_SOUND_OR_CARD)
    return None


def _is_file_name(caption: str, label: str) -> bool:
    """The phone repeats a document's name where a caption would stand."""
    return bool(_DOCUMENT.fullmatch(caption)) and (caption in label or " • " in caption or " " not in caption)


def _trimmed(text: str) -> str:
    return text.strip(DIRECTION_MARKS + " \t\r\n\xa0")


def _plain(text: str) -> str:
    return " ".join(unmarked(text).split())
