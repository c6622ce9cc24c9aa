"""How people from Taiwan and Hong Kong spell their names: not in pinyin."""

import re


def _table(entries: str) -> dict[str, str]:
    return dict(entry.split("=") for entry in entries.split())


# Wade-Giles as passports have it: no apostrophes, and no marks on vowels.
_WADE_GILES_SYLLABLES = _table(
    """zhi=chih chi=chih shi=shih ri=jih zi=tzu ci=tzu si=szu er=erh ge=ko ke=ko he=ho e=o yi=i
    ye=yeh yan=yen you=yu yue=yueh yong=yung gui=kuei kui=kuei guo=kuo kuo=kuo huo=huo shuo=shuo"""
)
_WADE_GILES_INITIALS = _table("b=p d=t g=k j=ch q=ch x=hs zh=ch r=j z=ts c=ts")
_WADE_GILES_FINALS = _table("ian=ien ie=ieh ong=ung iong=iung ue=ueh üe=ueh ü=u uo=o")

# The Hong Kong government's spellings, from Jyutping.
_HONG_KONG_SYLLABLES = _table(
    "jyu=yu jyun=yuen jyut=yuet zyu=chu syu=shu sing=shing sek=shek si=sze seon=shun"
)
_HONG_KONG_INITIALS = _table("b=p d=t g=k gw=kw z=ch c=ch j=y")
_HONG_KONG_FINALS = _table("ou=o oeng=eung oek=euk eoi=ui eon=un eot=ut yun=uen yut=uet yu=ue")
# Where custom differs from the system. Keys are Simplified.
TAIWAN_SURNAMES = _table("李=lee 易=yi 于=yu")
HONG_KONG_SURNAMES = _table(
    "李=lee 周=chow 邹=chow 谢=tse 曾=tsang 徐=tsui 沈=shum 岑=shum 潘=poon 单=sin 区=au 仇=sau"
)

_SYLLABLE = re.compile("(ng(?=[aeiou])|[zcs]h|[gk]w|[^aeiouü](?=.*[aeiouü]))?(.*)")


def _respell(
    numbered: str, whole: dict[str, str], initials: dict[str, str], finals: dict[str, str]
) -> str:
    syllable = numbered.rstrip("123456")
    initial, final = _SYLLABLE.findall(syllable)[0]
    return whole.get(syllable, initials.get(initial, initial) + finals.get(final, final))


def wade_giles(pinyin: str) -> str:
    return _respell(pinyin, _WADE_GILES_SYLLABLES, _WADE_GILES_INITIALS, _WADE_GILES_FINALS)


def hong_kong(jyutping: str) -> str:
    return _respell(
        jyutping.replace("aa", "a"), _HONG_KONG_SYLLABLES, _HONG_KONG_INITIALS, _HONG_KONG_FINALS
    )
