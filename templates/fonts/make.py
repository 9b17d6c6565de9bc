"""Writes MoreLetters from Jost's outlines, and GameSymbols from Noto's. A build of trikit does not need it.

    pip install fonttools skia-pathops
    python3 make.py FOLDER_WITH_NOTO_SANS_SYMBOLS
"""

import sys
import unicodedata
from collections.abc import Callable
from pathlib import Path as File

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from pathops import Path, PathOp, op

# An outline and its advance.
Glyph = tuple[Path, float]
Font = Callable[[str], Glyph]

HERE = File(__file__).parent
FAR = 3000
SYMBOLS = (
    "♠♡♢♣♤♥♦♧⚀⚁⚂⚃⚄⚅♔♕♖♗♘♙♚♛♜♝♞♟★☆✦✧✩✪✱✶✓✔✕✖✗✘✚☐☑☒❤☀☁☠☺☹☽☾♀♂♪♫⚐⚑⚓⚔⚖⚙⚠⚡⌛✂✎❄✿"
    "←↑→↓↔↕↖↗↘↙↩↪↶↷↺↻⇄⇆⇐⇑⇒⇓⇔⇦⇧⇨⇩➔➜➤⬅⬆⬇■□▪▫▯▲△▴▶▷▸►▼▽▾◀◁◂◄◆◇○◉◎●◐◑◦⬛⬜⬟⬠⬡⬢⚪⚫①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿"
)
# What a phone's keyboard gives for them, and an arrow that Noto draws unlike its fellows.
SYMBOL_TWINS = {"✅": "✔", "❌": "✖", "➕": "✚", "⭐": "★", "➡": "⮕", "⮕": "⮕"}


def glyphs_of(file: File) -> Font:
    """The font raises KeyError for a character that it lacks."""
    font = TTFont(file)
    glyphs, names = font.getGlyphSet(), font.getBestCmap()

    def glyph(character: str) -> Glyph:
        pen, path, source = DecomposingRecordingPen(glyphs), Path(), glyphs[names[ord(character)]]
        source.draw(pen)
        pen.replay(path.getPen())
        return path, source.width

    return glyph


def from_first(fonts: list[Font], character: str) -> Glyph:
    try:
        return fonts[0](character)
    except KeyError:
        return from_first(fonts[1:], character)


def box(left: float, bottom: float, right: float, top: float) -> Path:
    path = Path()
    path.moveTo(left, bottom)
    for corner in (left, top), (right, top), (right, bottom):
        path.lineTo(*corner)
    path.close()
    return path


def joined(*paths: Path) -> Path:
    whole = Path()
    for path in paths:
        whole = op(whole, path, PathOp.UNION)
    return whole


def part(path: Path, left: float = -FAR, bottom: float = -FAR, right: float = FAR, top: float = FAR) -> Path:
    return op(path, box(left, bottom, right, top), PathOp.INTERSECTION)


def moved(path: Path, x: float = 0, y: float = 0, wide: float = 1, tall: float = 1) -> Path:
    return path.transform(wide, 0, 0, tall, x, y)


def stems(path: Path, level: float) -> list[tuple[float, float]]:
    """The left and right edge of each stroke that crosses a level."""
    return sorted(stroke.bounds[::2] for stroke in part(path, bottom=level, top=level + 1).contours)


def letters(jost: Font) -> dict[str, Glyph]:
    made = {new: jost(old) for new, old in zip("ІЇЈЅҮіїјѕћһıȷʼʻ", "IÏJSYiïjsħhıȷ’‘")}
    for case, height in (str.upper, 700), (str.lower, 460):
        made |= {case(new): glyph for new, glyph in of_one_case(lambda it: jost(case(it)), height).items()}
    bar = 700 - part(jost("Г")[0], left=300).bounds[1]
    thin = 460 - part(jost("г")[0], left=250).bounds[1]

    def hooked(path: Path) -> Path:
        (left, right), (start, end) = stems(path, 10)[-1], stems(jost("ȷ")[0], 10)[0]
        wide = (right - left) / (end - start)
        return joined(path, moved(part(jost("ȷ")[0], top=20), left - start * wide, wide=wide))

    che, width = jost("Ч")
    made["Һ"] = moved(che, width, 700, -1, -1), width
    tee = jost("Т")[0]
    shift = stems(tee, 10)[0][0] - stems(made["Һ"][0], 10)[0][0] - 30
    made["Ћ"] = joined(moved(made["Һ"][0], shift), box(10, 700 - bar, tee.bounds[2] + 20, 700)), width + shift
    made["Ђ"] = hooked(made["Ћ"][0]), made["Ћ"][1]
    made["ђ"] = hooked(made["ћ"][0]), made["ћ"][1]
    (vee, width), (left, right) = jost("v"), stems(jost("ı")[0], 10)[0]
    stem = box((width - right + left) / 2, -220, (width + right - left) / 2, 80)
    made["ү"] = joined(vee, stem), width
    for new, old, level, weight in ("Ұ", "Ү", 170, bar), ("ұ", "ү", -thin, thin):
        path, width = made[old]
        made[new] = joined(path, box(width * 0.18, level, width * 0.82, level + weight * 0.9)), width
    (ring, width), (small, narrow) = jost("О"), jost("e")
    crossed = joined(ring, part(made["Ө"][0], bottom=350 - bar / 2, top=350 + bar / 2))
    made["Ә"] = made["Ə"] = op(crossed, box(0, 350 + bar / 2, width / 2, 530), PathOp.DIFFERENCE), width
    made["ә"] = made["ə"] = moved(small, narrow, 460, -1, -1), narrow
    (en, width), (ordinal, narrow) = jost("N"), jost("º")
    made["№"] = joined(en, moved(ordinal, width - 20)), width + narrow
    return made | accented(jost)


def of_one_case(jost: Font, height: float) -> dict[str, Glyph]:
    (ge, ge_width), (en, en_width), (pe, pe_width) = jost("г"), jost("н"), jost("п")
    left, right = stems(ge, 10)[0]
    stem, end = right - left, ge.bounds[2]
    bar, depth = height - part(ge, left=end - 10).bounds[1], jost("ц")[0].bounds[1]
    middle = height / 2 - bar / 2, height / 2 + bar / 2

    def with_bowl(path: Path, width: float) -> Glyph:
        soft, soft_width = jost("ь")
        inner = stems(soft, height - 20)[0][1]
        shift = stems(path, 10)[-1][1] - inner
        return joined(path, moved(part(soft, left=inner - 10), shift)), soft_width + shift

    def with_tail(path: Path, width: float) -> Glyph:
        left, right = stems(path, bar / 2)[-1]
        tip = max(right + stem * 0.7, path.bounds[2])
        tail = joined(box((left + right) / 2, 0, tip, bar), box(tip - stem * 0.9, depth, tip, bar))
        return joined(path, tail), max(width, tip + 25)

    (ring, ring_width), (e, e_width) = jost("о"), jost("э")
    (first, _), (_, last) = stems(ring, height / 2)
    tail = box((pe_width - stem) / 2, depth * 1.3, (pe_width + stem) / 2, bar / 2)
    return {
        "є": (moved(e, e_width, wide=-1), e_width),
        "ґ": (joined(ge, box(end - stem * 0.9, height - bar, end, height - depth * 1.2)), ge_width + 10),
        "џ": (joined(moved(pe, y=height, tall=-1), tail), pe_width),
        "љ": with_bowl(*jost("л")),
        "њ": with_bowl(en, en_width),
        "ғ": (joined(ge, box(10, middle[0] - 25, end * 0.8, middle[1] - 35)), ge_width),
        "ө": (joined(ring, box(first + 20, middle[0], last - 20, middle[1])), ring_width),
        "қ": with_tail(*jost("к")),
        "ң": with_tail(en, en_width),
        "җ": with_tail(*jost("ж")),
    }


def accented(jost: Font) -> dict[str, Glyph]:
    """Vietnamese, and the other Latin letters with a dot or a line below."""
    marks = {mark: jost(mark)[0] for mark in "\u0300\u0301\u0302\u0303\u0304\u0306\u0307"}
    marks["\u0309"] = moved(part(jost("?")[0], bottom=260), wide=0.48, tall=0.42)
    below = {"\u0323": marks["\u0307"], "\u0331": marks["\u0304"]}
    horn = moved(jost("’")[0], wide=0.8, tall=0.7)
    made = {}
    for character in map(chr, [0x1A0, 0x1A1, 0x1AF, 0x1B0, *range(0x1E00, 0x1EFA)]):
        base, *own = list(unicodedata.normalize("NFD", character))
        is_new = any(mark in "\u0309\u031B\u0323\u0331" for mark in own)
        if not is_new or any(mark not in marks | below and mark != "\u031B" for mark in own):
            continue
        path, width = jost("ı" if base == "i" and own[-1] in marks else base)
        left, _, right, top = path.bounds
        for mark in own:
            if mark == "\u031B":
                level = top - (110 if base in "oO" else 70)
                edge = stems(path, level)[-1][1]
                path = joined(path, moved(horn, edge - 35 - horn.bounds[0], level - horn.bounds[1]))
                width = max(width, path.bounds[2] - 10)
                continue
            shape = (marks | below)[mark]
            start, low, end, high = shape.bounds
            across = 170 if base == "y" and mark in below else 0
            up = -70 - high if mark in below else top + 50 - low
            path = joined(path, moved(shape, (left + right - start - end) / 2 + across, up))
            top = max(top, high + up)
        made[character] = path, width
    return made


def write(family: str, style: str, weight: int, glyphs: dict[str, Glyph], notice: str) -> None:
    glyphs = {f"uni{ord(character):04X}": glyph for character, glyph in sorted(glyphs.items())}
    names = {int(name[3:], 16): name for name in glyphs}
    glyphs = {".notdef": (Path(), 500)} | glyphs
    outlines = {}
    for name, (path, _) in glyphs.items():
        pen = TTGlyphPen(None)
        op(path, Path(), PathOp.UNION, clockwise=True).draw(pen)
        outlines[name] = pen.glyph()
    font = FontBuilder(1000)
    font.updateHead(created=3786912000, modified=3786912000)
    font.font.recalcTimestamp = False
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(outlines)
    font.setupHorizontalMetrics({name: (round(it[1]), outlines[name].xMin) for name, it in glyphs.items()})
    font.setupHorizontalHeader(ascent=1070, descent=-375)
    licence = "SIL Open Font License, Version 1.1"
    table = dict(familyName=family, styleName=style, psName=f"{family}-{style}")
    font.setupNameTable(dict(table, copyright=notice, licenseDescription=licence), mac=False)
    lines = dict(sTypoAscender=1070, sTypoDescender=-375, usWinAscent=1200, usWinDescent=375)
    font.setupOS2(usWeightClass=weight, fsType=0, sCapHeight=700, sxHeight=460, **lines)
    font.setupPost(keepGlyphNames=False)
    font.save(HERE / f"{family}-{style}.ttf")


for style, weight in ("Regular", 400), ("SemiBold", 600):
    more = letters(glyphs_of(HERE / f"Jost-{style}.ttf"))
    write("MoreLetters", style, weight, more, "Copyright 2020 The Jost Project Authors")

noto = [glyphs_of(File(sys.argv[1]) / f"NotoSans{name}-Regular.ttf") for name in ("Symbols2", "Math", "Symbols")]
sources = {character: character for character in SYMBOLS} | SYMBOL_TWINS
symbols = {new: from_first(noto, old) for new, old in sources.items()}
write("GameSymbols", "Regular", 400, symbols, "Copyright 2016-2018 Google LLC")
