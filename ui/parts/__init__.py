"""Controls and working that several pages share."""
