"""The workbook as XLIFF 1.2, the version that most translation tools read."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, SubElement, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.languages import as_code, base_code
from rasa_nluxfer.workbook.layout import Layout
from rasa_nluxfer.workbook.marks import MARK, PLACEHOLDER
from rasa_nluxfer.workbook.rows import EXAMPLE, FORMAT, TEST, Row, clean_cell
from rasa_nluxfer.workbook.tables import Table

OURS = "rasa-nluxfer"
_ORIGINAL = re.compile(rf"{OURS}\.(v\d+)\.([\w-]+)\.([\w-]+)")  # Tools keep this name, but may turn `de` into `de-DE`.
_CODES = {"bpt": "bpt", "bx": "bpt", "ept": "ept", "ex": "ept", "ph": "ph", "x": "ph"}  # and tools' empty stand-ins
_IN_A_TOOL = {
    "The job": "Translate a chatbot's texts, and keep each tag. Every line of an example is a wording of its own.",
    "Drafts": "Correct each machine draft, or approve it (state final or signed-off). Otherwise it is not used.",
    "More wordings": "",
    "Marks": "A pair of tags holds the words that the bot picks out. Leave articles and endings outside it.",
}

Codes = dict[tuple[str, str], str]  # by an inline element's tag and id: the text that it stands for


def dump(layout: Layout) -> bytes:
    source, target = (column.language for column in layout.sheets[0].columns if column.language)
    root = Element("xliff", version="1.2", xmlns="urn:oasis:names:tc:xliff:document:1.2")
    languages = {"source-language": source, "target-language": target}
    file = SubElement(root, "file", languages, original=f"{OURS}.v{FORMAT}.{source}.{target}", datatype="plaintext")
    header, body = SubElement(file, "header"), SubElement(file, "body")
    for topic, usual in layout.instructions:
        if text := _IN_A_TOOL.get(topic, usual):
            SubElement(header, "note", {"from": OURS}).text = clean_cell(f"{topic}: {text}")
    for sheet in layout.sheets:
        group = SubElement(body, "group", resname=sheet.title)
        group.extend(_unit(Row(*line), sheet.title) for line in sheet.lines)
    for element in root.iter():  # Only outside the texts, where white space means nothing.
        if element.tag not in ("source", "target", *_CODES):
            element.text, element.tail = element.text or "\n", "\n"
    return tostring(root, "UTF-8", xml_declaration=True)


def _unit(row: Row, sheet: str) -> Element:
    unit = Element("trans-unit", {"id": row.id, "resname": row.about, "xml:space": "preserve"})
    state = {"state": "translated" if row.translation else "needs-translation"}
    if row.is_draft:
        state = {"state": "needs-review-translation", "state-qualifier": "mt-suggestion"}
    ids: dict[tuple[str, int], str] = {}
    _write(SubElement(unit, "source"), row.source, row.kind, ids)
    _write(SubElement(unit, "target", state), row.translation, row.kind, ids)
    SubElement(unit, "note", {"from": OURS}).text = f"{sheet}: {row.about}. {row.note}".strip()
    return unit


def _write(parent: Element, text: str, kind: str, ids: dict[tuple[str, int], str]) -> None:
    """Marks and placeholders become tags, which have the same `ids` in the source and the target."""
    matches = list((MARK if kind in (EXAMPLE, TEST) else PLACEHOLDER).finditer(text))
    starts, used = [*(match.start() for match in matches), len(text)], []
    parent.text = text[: starts[0]]
    for match, end in zip(matches, starts[1:]):
        code = f"]({match[2]})" if match.re is MARK else match[0]
        used.append(code)
        number = ids.setdefault((code, used.count(code)), str(len(ids) + 1))
        if match.re is MARK:
            opening = SubElement(parent, "bpt", id=number)
            opening.text, opening.tail = "[", match[1]
        element = SubElement(parent, "ept" if match.re is MARK else "ph", id=number)
        element.text, element.tail = code, text[match.end() : end]


def tables(path: Path) -> Iterator[Table]:
    try:
        files = fromstring(path.read_bytes()).findall("{*}file")
        found = [list(_lines(path, file)) for file in files]
    except DefusedXmlException as error:
        raise UserError(f"{path} defines XML entities, which are not expanded. Remove its <!DOCTYPE>.") from error
    except (ParseError, ValueError, LookupError, RecursionError) as error:
        raise UserError(f"{path} is not readable XML ({error}). Save it again as XLIFF 1.2, in UTF-8.") from error
    return ((f"{path}, file {n}" if len(found) > 1 else str(path), lines) for n, lines in enumerate(found, 1))


def _lines(path: Path, file: Element) -> Iterator[list[str]]:
    if not (original := _ORIGINAL.search(file.get("original", ""))) or file.find("{*}body") is None:
        raise UserError(f"{path} is not XLIFF 1.2 from `export`. Have the tool save the translated file in that form.")
    version, source, target = original.groups()
    if base_code(named := as_code(file.get("target-language") or target)) != base_code(target):
        raise UserError(f"{path} was exported for `{target}`, but its target-language is `{named}`. Export for that.")
    yield [f"id ({version})", "about", "xliff notes", f"source ({source})", f"translation ({target})", "checked"]
    yield from map(_line, file.iterfind(".//{*}trans-unit"))


def _line(unit: Element) -> list[str]:
    source, target = (next(unit.iterfind(f"{{*}}{tag}"), Element(tag)) for tag in ("source", "target"))
    codes = {(_tag(part), part.get("id", "")): part.text or "" for part in source.iter()}
    notes = ["".join(note.itertext()) for note in unit.iterfind("{*}note") if note.get("from") != OURS]
    row = Row(unit.get("id", ""), unit.get("resname", ""), "", _text(source, codes), _text(target, codes))
    state = target.get("state", "")
    is_approved = state in ("final", "signed-off") or unit.get("approved") == "yes"
    if state in ("new", "needs-translation") and row.translation == row.source:  # Tools copy it to start from.
        row = replace(row, translation="")
    elif row.translation.strip() and "~" not in row.id and not is_approved:
        if state != "translated" and target.get("state-qualifier") in ("mt-suggestion", "leveraged-mt"):
            row = row.drafted(row.translation)  # by the agency's own machine
        elif state.startswith("needs-") and state != "needs-translation":
            notes.append(state)
    return [row.id, row.about, "; ".join(notes), row.source, row.translation, "x" * is_approved]


def _text(element: Element, codes: Codes) -> str:
    text = element.text or ""
    for child in element:
        tag, number = _tag(child), child.get("id", "")
        if tag in _CODES:
            text += "".join(child.itertext()) or codes.get((_CODES[tag], number)) or "{unknown tag}"
        elif tag == "g":
            text += codes.get(("bpt", number), "") + _text(child, codes) + codes.get(("ept", number), "")
        else:  # such as the <mrk> around a segment
            text += _text(child, codes)
        text += child.tail or ""
    return text


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
