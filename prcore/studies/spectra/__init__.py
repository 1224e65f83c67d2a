"""Which oil is in this mayonnaise? Spectra, their components, and the distances that name their class."""
