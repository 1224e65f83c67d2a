"""Each symbol and term in a line, from ui/glossary.csv."""

from itertools import groupby

import streamlit as st

from prcore.notation import plain
from prcore.text.messages import msg, render
from prcore.text.reader import language
from ui.course import course
from ui.coursework.ending import end_page
from ui.frame import heading
from ui.glossary import look_up
from ui.topics import TOPICS


def line(entry: dict[str, str]) -> str:
    name = plain(entry["term"])
    other_name = plain(entry["chinese"])
    symbol = f" ({plain(entry['symbol'])})" if entry["symbol"] else ""
    meaning = plain(entry["translated"])
    if language.tag.startswith("zh"):
        name, other_name = other_name, name
    return f"- **{name}**{symbol} · :gray[{other_name}] · {meaning}"


def glossary() -> None:
    heading(
        "glossary",
        msg("Each symbol and term in a line, with its Chinese name, under a link to the page that shows it."),
        msg("Textbooks reuse a few letters, such as λ, α and k. Each page says what it means by them."),
    )
    wanted = st.text_input(render(msg("Find a term, a symbol or a Chinese name")), icon=":material/search:", width=420)
    entries = look_up(wanted)
    entries.sort(key=lambda entry: list(TOPICS).index(entry["page"]))
    for stem, group in groupby(entries, lambda entry: entry["page"]):
        topic = TOPICS[stem]
        if course().shows(stem):
            st.page_link(
                f"pages/{stem}.py", label=f":primary[**{render(topic.title)}**]", icon=f":material/{topic.icon}:"
            )
        st.markdown("\n".join(map(line, group)))
    if not entries:
        st.info(render(msg("No term matches. Try a shorter word.")))
    end_page()


glossary()
