// A Python editor, on CodeMirror.

async function loadCodeMirror(runtime) {
  window.casebookCodeMirror ??= await runtimeModule(runtime, "editor.js");
  return window.casebookCodeMirror;
}

// Returns the editor's `text`, and functions that replace it and that mark the line of an error.
function pythonEditor(cm, parent, { text, onEdit, onRun }) {
  const markLine = cm.StateEffect.define();
  const markedLine = cm.StateField.define({
    create: () => cm.Decoration.none,
    update(marks, change) {
      const line = change.effects.find((effect) => effect.is(markLine))?.value;
      if (line) return cm.Decoration.set(cm.Decoration.line({ class: "faulty" }).range(line.from));
      return line === null || change.docChanged ? cm.Decoration.none : marks;
    },
    provide: (field) => cm.EditorView.decorations.from(field),
  });

  function run() {
    onRun();
    return true;
  }

  const keys = [{ key: "Mod-Enter", run }, cm.indentWithTab, ...cm.defaultKeymap, ...cm.historyKeymap];
  const extensions = [
    cm.lineNumbers(),
    cm.history(),
    cm.python(),
    cm.indentUnit.of("    "),
    cm.indentOnInput(),
    cm.bracketMatching(),
    cm.syntaxHighlighting(cm.classHighlighter),
    cm.keymap.of(keys),
    cm.EditorView.lineWrapping,
    cm.EditorView.clipboardInputFilter.of((pasted) => pasted.replaceAll("\t", "    ")),
    cm.EditorView.contentAttributes.of({ "aria-label": say("program"), "aria-description": say("keys") }),
    cm.EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    markedLine,
  ];
  const view = new cm.EditorView({ doc: text, extensions, parent });

  return {
    text: () => view.state.doc.toString(),
    replace(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    mark(number) {
      const exists = Number.isInteger(number) && number >= 1 && number <= view.state.doc.lines;
      view.dispatch({ effects: markLine.of(exists ? view.state.doc.line(number) : null) });
    },
    destroy: () => view.destroy(),
  };
}

