"""A step's prediction, what to try, and the explanation that follows."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from prcore.text.messages import msg, render
from ui.coursework import browser_storage
from ui.lessons.sitting import Sitting


def ask(sitting: Sitting, place: DeltaGenerator) -> None:
    """The question until it is answered, and then what to try."""
    step = sitting.step
    if step.predict and not sitting.has_predicted:
        key = sitting.key("predict")
        choices = {id: render(text) for id, text in step.predict.choices.items()}
        prompt = render(msg("**Predict.** {question}", question=step.predict.prompt))
        record = sitting.lesson.step_record(step)

        def keep() -> None:
            if st.session_state[key]:
                browser_storage.save(record, {"predicted": st.session_state[key]})

        place.markdown(prompt)
        label = render(msg("Your prediction"))
        place.radio(label, choices, None, choices.__getitem__, key, on_change=keep, label_visibility="collapsed")
        return
    if step.predict:
        chosen = step.predict.choices[str(sitting.predicted)]
        place.caption(render(msg("**You predicted:** {choice}", choice=chosen)))
    if step.to_try:
        place.markdown(render(msg("**Try it.** {suggestion}", suggestion=step.to_try)))


def explain(sitting: Sitting) -> None:
    """It is folded away if there is anything to do first."""
    step = sitting.step
    if step.has_task and sitting.lesson.withholds_answers:
        return
    if not (step.predict or step.why):
        return
    is_open = not (step.predict or step.to_try or step.has_task)
    title = msg("Was your prediction right, and why?") if step.predict else msg("Why")
    with st.expander(render(title), is_open, key=sitting.key("why"), icon=":material/psychology:"):
        if step.predict:
            st.caption(render(step.predict.prompt))
        if step.predict and sitting.predicted == step.predict.answer:
            st.success(render(msg("Your prediction was right.")), icon=":material/check_circle:")
        elif step.predict:
            answer = step.predict.choices[str(step.predict.answer)]
            st.info(render(msg("Your prediction was not right. The answer is: {answer}", answer=answer)))
        st.markdown(render(step.why))
