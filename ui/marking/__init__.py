"""The teacher's page for marking hand-ins. The files are read in the browser, which keeps the marks too."""
