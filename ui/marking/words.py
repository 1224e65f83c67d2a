"""What the marking page's scripts say. They fill in each {name} themselves."""

from prcore.text.messages import msg

_FILES: dict[str, str] = {
    "stepFiles": msg("1. The class list and the hand-ins"),
    "chooseList": msg("Choose the class list"),
    "chooseFiles": msg("Add a zip or files"),
    "chooseFolder": msg("Add a folder"),
    "forget": msg("Delete this marking"),
    "confirmForget": msg(
        "Delete this assignment's class list, hand-ins, scores and comments from this browser? This cannot be undone."
    ),
    "filesHelp": msg(
        "The class list is a CSV or .xlsx file. You can add more hand-ins later, and your scores are kept."
    ),
    "listRead": msg("Class list: {file}. Students: {students}."),
    "numberColumn": msg("The column of student numbers"),
    "columnAt": msg("Column {position}"),
    "listUnreadable": msg("{file} cannot be read as a class list. In Excel, save it as .xlsx or as CSV."),
    "listEmpty": msg("{file} has no student numbers. Give it a row for each student."),
    "listTooLarge": msg("{file} is too large for a class list. It can have {most} rows."),
    "listRounded": msg(
        "Excel has rounded the student numbers in {file}, such as {example}. Use the original .xlsx file instead."
    ),
    "tooManyFiles": msg("There are more than {most} files, so the rest were not read. Choose only the hand-ins."),
    "loading": msg("Opening the marking tools…"),
    "reading": msg("Reading files: {done}"),
    "checking": msg("Checking answers: {done} of {total}"),
    "running": msg("Running programs: {done} of {total}"),
    "upToDate": msg("Every answer and program is marked. Hand-ins: {total}. Discussions to score: {left}."),
    "toolsFailed": msg("Marking could not start or go on. Check your connection, and reload the page."),
    "notSaved": msg(
        "Not saved: this browser's storage is full or turned off. Download the grade sheet before you leave this page."
    ),
    "progressNewer": msg("This browser holds marking from a newer version of the app. It is left as it is."),
    "otherSecret": msg(
        "This browser also holds marking for this assignment that was saved with another class secret. It cannot be "
        "opened with this one."
    ),
}

_PROBLEMS: dict[str, str] = {
    "stepCheck": msg("2. What to check"),
    "nothingToCheck": msg("Nothing needs your attention."),
    "counted": msg("{title} ({count})"),
    "person": msg("{number} {name}"),
    "missing": msg("Missing"),
    "doubled": msg("Handed in more than once"),
    "doubledHelp": msg("Choose the file to mark. Each time is from the student's own computer, and can be false."),
    "madeAt": msg("{file}, downloaded {time}"),
    "damaged": msg("Damaged or unreadable files"),
    "wrongAssignment": msg("Files for another assignment"),
    "strays": msg("Not on the class list"),
    "strayHelp": msg("If the number was mistyped, choose the student. The figures stay those of the typed number."),
    "strayFile": msg("{file} gives the student as {person}."),
    "nobody": msg("No student on the list"),
    "givenByTeacher": msg("The file gives the student number {number}."),
    "notHtml": msg("It is not the HTML file that “Download the hand-in” saves."),
    "noDraftIn": msg("It holds no hand-in, or it has been cut short."),
    "draftBroken": msg("Its answers are damaged or cut short."),
    "draftTooNew": msg("It comes from a newer version of the app."),
    "tooLarge": msg("It is too large to be a hand-in."),
    "zipBroken": msg("This zip is damaged or cut short, or it has a password."),
    "zipTooDeep": msg("It is inside too many other zips."),
    "otherArchive": msg("Only zips can be opened here. Unpack it, and add the folder."),
    "forAssignment": msg("It is the hand-in for “{detail}”, from {person}."),
    "ordinaryReport": msg("It is an ordinary lab report, from {person}, and not a hand-in."),
    "flags": msg("Possible copying or editing"),
    "flagsHelp": msg(
        "A flag is a reason to look, and changes no mark. Honest programs are often alike, and very short texts and "
        "programs are not compared."
    ),
    "alike": msg("Nearly the same in “{task}”: {people}"),
    "fromTheCode": msg("Like the app's own code in “{task}”: {people}"),
    "sameResults": msg("The very same added results: {people}"),
    "otherFigures": msg("{person} has answers to the figures of another student number: {numbers}"),
    "otherName": msg("The file {file} is named after {other}, but gives the student as {person}."),
    "partsDamaged": msg("The file of {person} has parts that the app did not write. They were left out."),
    "andMore": msg("{people} and {count} more"),
}

_MARKS: dict[str, str] = {
    "stepClass": msg("3. How the class did"),
    "task": msg("Task"),
    "fullMarks": msg("Full marks"),
    "someMarks": msg("Some marks"),
    "noMarks": msg("No marks"),
    "notScored": msg("Not scored yet"),
    "usualMistake": msg("Hint for the commonest mistake"),
    "timesMade": msg("Students who made it: {count}"),
    "stepScore": msg("4. Read and score"),
    "scoringKeys": msg("Type a score. Tab goes to the comment, Enter to the next student, and Shift+Enter back."),
    "overrideHelp": msg("This task is marked for you. A score that you type replaces that mark."),
    "whichStudent": msg("Student"),
    "scoreOutOf": msg("Score, out of {marks}"),
    "comment": msg("Comment"),
    "previous": msg("Previous student"),
    "next": msg("Next student"),
    "position": msg("Student {position} of {total}. Not scored yet: {left}."),
    "badScore": msg("Type a score from 0 to {marks}."),
    "nothingToScore": msg("Nobody has answered this task."),
    "showAdded": msg("Results that the student added ({count})"),
    "noResult": msg("The student added no result from this step."),
    "addAgain": msg("To see their charts and tables, add the hand-ins again. Your scores are kept."),
    "right": msg("The answer is right."),
    "notRight": msg("The answer is not right."),
    "passed": msg("The program passes every test."),
    "edges": msg("The program is right on new random data, but fails the test “{case}”. It gets half of the marks."),
    "wrong": msg("The program gives a wrong result on new random data."),
    "error": msg("The program stops with an error."),
    "slow": msg("The program ran for too long, or used too much memory, and was stopped."),
    "notRun": msg("The program could not be run. Score it yourself."),
    "stepDownload": msg("5. Marks and feedback"),
    "gradeSheet": msg("Download the grade sheet"),
    "feedback": msg("Download the feedback"),
    "everyMark": msg("Every student's marks"),
    "unfinished": msg("Students with no total yet, because something is not scored: {count}."),
    "lateness": msg(
        "The app cannot tell whether a hand-in was late, because a student can change any date in a file. Use the time "
        "at which you received it. Solutions open at the due date, so a late hand-in may have been made with them."
    ),
    "total": msg("Total (out of {marks})"),
    "status": msg("Status"),
    "toCheck": msg("To check"),
    "handedIn": msg("Handed in"),
    "marksSheet": msg("Marks"),
    "feedbackFor": msg("Feedback: {title}"),
    "marksEarned": msg("Marks: {earned} of {marks}"),
}

MARKING = _FILES | _PROBLEMS | _MARKS
