"""What the scripts in the browser say. They fill in each {name} themselves, so these take no arguments here."""

from prcore.text.messages import msg, msg_as, rendered
from prcore.text.reader import language

STORAGE: dict[str, str] = {
    "storageFull": msg(
        "Not saved: this browser's storage is full or turned off. Your latest work will be lost when you close or "
        "reload this tab. Download your report now, then remove some experiments from it."
    ),
    "storageNewer": msg(
        "Not saved: the work in this browser comes from a newer version of the app, and is left as it is."
    ),
    "cancel": msg("Cancel"),
    "whoseWork": msg("Is the work in this browser yours?"),
    "whoseWorkHelp": msg(
        "If it is yours, it moves to the number that you typed. If it is not, it stays here for the other student, "
        "and your work is kept separately."
    ),
    "workHeld": msg(
        "Student number: {number}. Name: {name}. Experiments: {experiments}. Answers: {answers}. Programs: {programs}."
    ),
    "noNumber": msg("not given"),
    "noName": msg("not given"),
    "tickOwn": msg("If you choose “No”, first tick any experiments that you added yourself. They will go with you."),
    "notMine": msg("No, I am another student"),
    "mine": msg("Yes, it is mine"),
    "twoVersions": msg("Some of your work has two versions. Which do you want to keep?"),
    "heldVersion": msg("Saved version: {text}"),
    "otherVersion": msg("Version being added: {text}"),
    "secondProgram": msg("A second version follows. It is the one that runs, so delete it to go back to the first."),
    "keepBoth": msg("Keep both"),
    "keepHeld": msg("Keep the saved version"),
    "keepOther": msg("Keep the version being added"),
}

EDITOR: dict[str, str] = {
    "number": msg("Student number"),
    "name": msg("Name"),
    "course": msg("Course"),
    "download": msg("Download the report"),
    "open": msg("Open a downloaded report"),
    "clear": msg("Clear my work"),
    "experiments": msg("Experiments"),
    "noExperiments": msg(
        "There are none yet. Press “Add to report” under any experiment, change a setting, and press it again."
    ),
    "noAnswers": msg("There are none yet. Each topic ends with practice questions."),
    "summaryPrompt": msg("What did you learn from these experiments together?"),
    "up": msg("Up"),
    "down": msg_as("to move", "Down"),
    "remove": msg("Remove"),
    "labelled": msg("{label}: {value}"),
    "preview": msg("Show the results"),
    "fullLength": msg("Print at full length, with whole tables, large charts, each script and all the source code"),
    "confirmRemove": msg("Remove “{title}” and its discussion from the report?"),
    "confirmClear": msg("Delete this student's work from this browser? This cannot be undone.\n\n{work}"),
    "otherStudents": msg("Other students' work in this browser"),
    "openWork": msg("Open"),
    "deleteWork": msg("Delete"),
    "chartsMissing": msg(
        "Some charts could not be drawn, and are missing from the file. Reload this page and download it again."
    ),
    "opened": msg("The work in {file} is now open."),
    "openedInPart": msg("The work in {file} is now open. Damaged parts that were left out: {damaged}."),
    "noDraft": msg(
        "{file} holds no draft. Choose the HTML file that “Download the report” saved. A PDF, or a report from an "
        "older version of the app, cannot be opened here."
    ),
    "draftDamaged": msg("{file} is damaged or incomplete, so nothing was opened. Try another copy of it."),
    "draftNewer": msg("{file} comes from a newer version of the app. Open it where it was made."),
    "fileTooLarge": msg("{file} is too large to be a lab report."),
}

REPORT: dict[str, str] = {
    "labReport": msg("Lab report"),
    "labReportFor": msg("Lab report: {course}"),
    "numbered": msg("{position}. {title}"),
    "aim": msg("Aim of the experiment"),
    "principle": msg("Principle of the experiment"),
    "settings": msg("Settings"),
    "setting": msg("Setting"),
    "value": msg("Value"),
    "before": msg("Before"),
    "now": msg("Now"),
    "notUsed": msg("Not used"),
    "results": msg("Results of the experiment"),
    "someRows": msg("Rows shown: {shown} of {total}."),
    "somePictures": msg("Pictures shown: {shown} of {total}."),
    "onlyChanges": msg("Whatever has not changed since the earlier setting is left out."),
    "entryDamaged": msg("The results of this experiment are damaged. Add it to the report again."),
    "discussion": msg("Discussion"),
    "analysis": msg("Analysis and discussion"),
    "program": msg("Program"),
    "summary": msg("Summary"),
    "practiceResults": msg("Practice results"),
    "score": msg(
        "Questions attempted: {attempted} of {total}. This is the student's own record of practice, in which the "
        "solutions are open. It is not a mark."
    ),
    "topic": msg("Topic"),
    "question": msg("Question"),
    "answer": msg("Answer"),
    "result": msg("Result"),
    "notAttempted": msg("Not attempted"),
    "attempted": msg("Attempted"),
    "forOtherNumber": msg("{result} (the version for student {number})"),
    "forNoNumber": msg("{result} (the version for no student number)"),
    "appendix": msg("Appendix: source code of the algorithms"),
}

HAND_IN: dict[str, str] = {
    "downloadHandIn": msg("Download the hand-in"),
    "numberAndName": msg("Type your student number and your name first. The hand-in is named after them."),
    "noQuestions": msg("Your questions have not come from the server. Check your connection, and try again."),
    "unanswered": msg("The hand-in was downloaded, but these have no answer: {tasks}"),
    "resultsLacking": msg(
        "The hand-in was downloaded, but it still needs a result from these steps: {steps}. Go to each, "
        "and press “Add to report”."
    ),
    "handInReady": msg("The hand-in was downloaded. Give this file to your teacher as it is, and not as a PDF."),
    "yourAnswers": msg("Your answers"),
    "addedResults": msg("Results that you added"),
    "noAddedResults": msg("There are none yet. Press “Add to report” under an experiment in the assignment."),
    "noAnswer": msg("No answer"),
    "goToStep": msg("Go to this step"),
    "listSeparator": msg(", "),
}


def for_browser(messages: dict[str, str]) -> dict[str, str]:
    """The messages in the reader's language, and that language's tag."""
    words = rendered(messages)
    words["language"] = language.tag
    return words
