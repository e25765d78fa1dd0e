"""English names for the language identifier's codes. Rarer languages go by their code."""

_LISTED = """
af Afrikaans, am Amharic, ar Arabic, az Azerbaijani, be Belarusian, bg Bulgarian, bn Bengali,
br Breton, bs Bosnian, ca Catalan, cs Czech, cy Welsh, da Danish, de German, el Greek, en English,
eo Esperanto, es Spanish, et Estonian, eu Basque, fa Persian, fi Finnish, fo Faroese, fr French,
fy Frisian, ga Irish, gd Scottish Gaelic, gl Galician, grc Ancient Greek, ha Hausa, he Hebrew,
hi Hindi, hr Croatian, hu Hungarian, hy Armenian, id Indonesian, is Icelandic, it Italian,
ja Japanese, ka Georgian, kk Kazakh, ko Korean, ku Kurdish, la Latin, lb Luxembourgish,
lt Lithuanian, lv Latvian, mk Macedonian, ms Malay, mt Maltese, nl Dutch, no Norwegian,
oc Occitan, pl Polish, pt Portuguese, ro Romanian, ru Russian, sa Sanskrit, sk Slovak, sl Slovene,
sq Albanian, sr Serbian, sv Swedish, sw Swahili, ta Tamil, th Thai, tl Tagalog, tr Turkish,
uk Ukrainian, ur Urdu, vi Vietnamese, yo Yoruba, zh Chinese, zu Zulu
"""
_NAMES = dict(entry.strip().split(" ", 1) for entry in _LISTED.split(","))
# The identifier tells these apart, but they are dialects or older stages of one written language.
VARIETY_OF = {
    "hbo": "he",
    "nn": "no",
    "arz": "ar",
    "ary": "ar",
    "pcm": "en",
    "wuu": "zh",
    "yue": "zh",
}


def language_name(code: str) -> str:
    return _NAMES.get(code, code)
